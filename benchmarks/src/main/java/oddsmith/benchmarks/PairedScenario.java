package oddsmith.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import oddsmith.benchmarks.plain.BeaconMoor;
import oddsmith.benchmarks.plain.Craps;
import oddsmith.benchmarks.plain.LakeAssault;
import oddsmith.benchmarks.plain.PlainRule;
import oddsmith.benchmarks.plain.RiskBattle;
import oddsmith.benchmarks.plain.RiverTraders;
import oddsmith.benchmarks.plain.Swim;
import oddsmith.benchmarks.plain.TerritoryCampaign;
import oddsmith.benchmarks.plain.Voyage;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;

/** A scenario that exists both as rules and as plain Java. */
public enum PairedScenario {
  SWIM,
  VOYAGE,
  LAKE_ASSAULT,
  TERRITORY_CAMPAIGN,
  BEACON_MOOR,
  RIVER_TRADERS,
  CRAPS,
  RISK_BATTLE;

  public Setup setup() {
    return switch (this) {
      case SWIM -> bundled("special-maps", "swim");
      case VOYAGE -> bundled("yarlreck", "voyage");
      case LAKE_ASSAULT -> bundled("special-maps", "assault");
      case TERRITORY_CAMPAIGN -> bundled("territories", "campaign");
      case BEACON_MOOR -> example("beacon-moor.rules", "battle");
      case RIVER_TRADERS -> example("river-traders.rules", "game");
      case CRAPS -> example("craps.rules", "pass_line");
      case RISK_BATTLE -> example("risk.rules", "invasion");
    };
  }

  public PlainRule newPlainRule() {
    return switch (this) {
      case SWIM -> new Swim();
      case VOYAGE -> new Voyage();
      case LAKE_ASSAULT -> new LakeAssault();
      case TERRITORY_CAMPAIGN -> new TerritoryCampaign();
      case BEACON_MOOR -> new BeaconMoor();
      case RIVER_TRADERS -> new RiverTraders();
      case CRAPS -> new Craps();
      case RISK_BATTLE -> new RiskBattle();
    };
  }

  static Setup bundled(String pack, String scenario) {
    return Game.load(pack).setup(scenario, Settings.NONE);
  }

  private static Setup example(String file, String scenario) {
    try (InputStream in =
        Objects.requireNonNull(PairedScenario.class.getResourceAsStream("/examples/" + file))) {
      return Game.of(ParsedPack.ofText(file, new String(in.readAllBytes(), StandardCharsets.UTF_8)))
          .setup(scenario, Settings.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
