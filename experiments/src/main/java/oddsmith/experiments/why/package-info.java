/** Why a measure is what it is: what moves it, what it rests on, and what goes with it. */
package oddsmith.experiments.why;
