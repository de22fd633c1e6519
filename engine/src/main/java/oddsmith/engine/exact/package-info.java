/** The exact evaluator: a program's odds as fractions. Internal: it may change in any release. */
package oddsmith.engine.exact;
