/** How often each rule and row comes up in a trial, and which never do. */
package oddsmith.experiments.coverage;
