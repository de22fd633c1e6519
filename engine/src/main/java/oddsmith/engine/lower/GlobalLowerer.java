package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.SettingBinder;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.CompileBudget;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Staging;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.resolve.SymbolTable;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/** Gives each param, ruling, constant and piece of state its value, when it is first used. */
final class GlobalLowerer {
  private final LoweringPass pass;
  private final SymbolTable symbols;
  private final TypeResolver types;
  private final BuildContext build;
  private final CompileBudget budget;
  private final Staging staging;
  private final SettingResolver values;
  private final LazyResolver<Value> declared;
  private final Map<String, Setting> settings = new HashMap<>();
  private final List<Stmt> startOfTrial = new ArrayList<>();

  GlobalLowerer(LoweringPass pass, Settings changes) {
    this.pass = pass;
    this.symbols = pass.symbols();
    this.types = pass.types();
    this.build = pass.build();
    this.budget = pass.build().budget();
    this.staging = pass.build().staging();
    this.values = new SettingResolver(changes);
    this.declared = new LazyResolver<>(pass);
  }

  /** A scenario's input, whose default can use the inputs before it. */
  Setting input(Declaration.Param input, RoutineContext scenario) {
    String name = input.name().text();
    return staging.isOpening()
        ? staging.setting(name)
        : values.param(name, input, Setting.Kind.INPUT, scenario);
  }

  /** What the name of a setting stands for, given the default that it was declared with. */
  Value valueOf(Setting setting, @Nullable Expression byDefault, RoutineContext routine) {
    return staging.opens(setting.name())
            || (!setting.changed()
                && byDefault != null
                && variesWithSettings(byDefault, setting.type(), routine))
        ? build.openValue(setting.name(), setting.type(), setting.range(), setting.span())
        : build.valueOf(staging.note(setting.span(), setting.value()), setting.span());
  }

  /** Whether the expression reads an open setting, so that its own value had better be open too. */
  private boolean variesWithSettings(Expression expression, Type type, RoutineContext routine) {
    if (!staging.isOpening()) {
      return false;
    }
    IrBuilder code = routine.code();
    Place result = Place.startOf(new Storage("", Storage.Kind.LOCAL, type.size()));
    return !SettingBinder.readBy(
            code.block(
                () ->
                    code.store(result, routine.consulting(() -> routine.value(expression, type)))))
        .isEmpty();
  }

  boolean isUnderWay(Symbol symbol) {
    return declared.isUnderWay(symbol);
  }

  Value value(Symbol symbol, Span use) {
    return declared.get(
        symbol,
        use,
        () -> {
          RoutineContext routine = new RoutineContext(pass, symbol);
          if (symbol.declaration() instanceof Declaration.Variable variable) {
            return variable.keyword().equals("state")
                ? state(symbol, variable, routine)
                : constant(symbol, variable, routine);
          }
          Setting setting = setting(symbol, routine);
          settings.put(symbol.name(), setting);
          return valueOf(
              setting,
              symbol.declaration() instanceof Declaration.Param param ? param.value() : null,
              routine);
        });
  }

  private Setting setting(Symbol symbol, RoutineContext routine) {
    if (staging.isOpening()) {
      return staging.setting(symbol.name());
    }
    return symbol.declaration() instanceof Declaration.Param param
        ? values.param(symbol.name(), param, Setting.Kind.PARAM, routine)
        : values.ruling(symbol, types.of(symbol, symbol.span()), routine);
  }

  /** Every param and ruling, whether or not it has been met yet. */
  List<Setting> allSettings() {
    budget.cells(symbols.all().size());
    List<Setting> all = new ArrayList<>();
    for (Symbol symbol : symbols.all()) {
      if (symbol.isSetting() && build.attempt(() -> value(symbol, symbol.span()))) {
        all.add(Objects.requireNonNull(settings.get(symbol.name())));
      }
    }
    return all;
  }

  Set<String> settingsMet() {
    return Set.copyOf(settings.keySet());
  }

  /** What gives the state met so far its starting values. */
  List<Stmt> startOfTrial() {
    return List.copyOf(startOfTrial);
  }

  private Value constant(Symbol symbol, Declaration.Variable constant, RoutineContext routine) {
    Span span = constant.name().span();
    if (constant.value() == null) {
      throw new DiagnosticException(span, "the constant `" + constant.name() + "` has no value");
    }
    if (staging.isOpening()) {
      Datum folded = staging.asFolded(span, Datum.class);
      return variesWithSettings(constant.value(), folded.type(), routine)
          ? build.openValue(symbol.name(), folded.type(), null, span)
          : build.valueOf(staging.note(span, folded), span);
    }
    Type type = constant.type() == null ? null : routine.type(constant.type());
    return build.valueOf(
        staging.note(span, routine.constant(constant.value(), type, "a constant")), span);
  }

  private Value state(Symbol symbol, Declaration.Variable state, RoutineContext routine) {
    Span span = state.name().span();
    IrBuilder code = routine.code();
    Type declaredType = state.type() == null ? null : routine.type(state.type());
    Value initial =
        state.value() == null
            ? code.initial(Objects.requireNonNull(declaredType), span)
            : routine.value(state.value(), declaredType);
    Type type = initial.type();
    Place place = Place.startOf(build.newStorage(symbol.name(), Storage.Kind.STATE, type, span));
    boolean isZero =
        Value.known(initial)
            .map(datum -> Arrays.equals(datum.cells(), new int[type.size()]))
            .orElse(false);
    if (!isZero || !code.isEmpty()) {
      code.store(place, initial);
      Routine start = new Routine(symbol.name(), span, List.of(), List.of());
      start.define(routine.finish(), null);
      startOfTrial.add(new Stmt.Call(null, start, List.of(), List.of(), span));
    }
    return Value.at(type, place, false);
  }
}
