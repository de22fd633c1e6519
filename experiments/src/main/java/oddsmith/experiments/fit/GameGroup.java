package oddsmith.experiments.fit;

import oddsmith.engine.program.Playtests.Playtest;
import oddsmith.engine.program.Settings;

/**
 * The games that were played under the same settings.
 *
 * @param example the first of them
 * @param games how many there are
 */
record GameGroup(Playtest example, int games) {
  Settings settings() {
    return example.changes();
  }
}
