package oddsmith.engine.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import oddsmith.engine.ir.ControlFlow;
import oddsmith.engine.ir.Effects;
import oddsmith.engine.ir.Expr;
import oddsmith.engine.ir.Local;
import oddsmith.engine.ir.Place;
import oddsmith.engine.ir.Routine;
import oddsmith.engine.ir.Stmt;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.ir.Walk;
import oddsmith.engine.lower.build.BuildContext;
import oddsmith.engine.lower.build.ExpectedType;
import oddsmith.engine.lower.build.IrBuilder;
import oddsmith.engine.lower.build.Purity;
import oddsmith.engine.lower.build.Scope;
import oddsmith.engine.lower.build.Value;
import oddsmith.engine.resolve.Symbol;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.Name;
import oddsmith.engine.syntax.TypeName;
import oddsmith.engine.types.Type;

/** Lowers each {@code extend rule} of one rule to a routine, which the rule calls as it ends. */
final class ExtensionLowerer {
  private static final String RESULT = "result";

  private final LoweringPass pass;
  private final BuildContext build;
  private final Symbol rule;
  private final Signature signature;
  private final List<Declaration.Parameter> written;

  /** Without the roll that {@code .at} is given. */
  private final List<Signature.Parameter> parameters;

  /** Takes a rule whose own body has been lowered. */
  ExtensionLowerer(LoweringPass pass, Symbol rule, Signature signature) {
    this.pass = pass;
    this.build = pass.build();
    this.rule = rule;
    this.signature = signature;
    written = ((Declaration.Callable) rule.declaration()).parameters();
    int all = signature.parameters.size();
    parameters = signature.parameters.subList(all - written.size(), all);
  }

  /**
   * What follows the rule's body. Where the rule is only consulted, just those extensions run that
   * change a {@code ref} argument, since the answer could depend on them.
   */
  List<Stmt> calls(IrBuilder code, boolean consulted) {
    if (consulted && parameters.stream().noneMatch(Signature.Parameter::ref)) {
      return List.of();
    }
    return code.block(
        () -> {
          for (int i = 0; i < rule.extensions().size(); i++) {
            Symbol extension = rule.extensions().get(i);
            String name = "extend rule " + rule.name() + (i == 0 ? "" : " (" + (i + 1) + ")");
            build
                .attemptValue(() -> lower(extension, name, consulted))
                .filter(routine -> !consulted || changesAnArgument(routine))
                .ifPresent(routine -> call(routine, code));
          }
        });
  }

  private Routine lower(Symbol extension, String name, boolean consulted) {
    Declaration.Rule declaration = (Declaration.Rule) extension.declaration();
    Span span = extension.span();
    build.budget().startRoutine();
    RoutineContext context = new RoutineContext(pass, extension.library(), name);
    List<Name> names = names(declaration, context);
    List<Local> numbers = new ArrayList<>();
    List<Storage> storages = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Signature.Parameter parameter = parameters.get(i);
      context
          .scope()
          .declare(names.get(i), parameter.received(numbers, storages), parameter.role());
    }
    Type type = signature.result.type();
    if (type != null) {
      Value result = new Signature.Parameter(RESULT, type, false, null).received(numbers, storages);
      context.scope().declare(new Name(RESULT, span), result, Scope.Role.RESULT);
    }
    Routine routine = new Routine(name, span, numbers, storages);
    context.result().open(routine);
    context.result().settle(null);
    context.consultingIf(consulted, () -> context.block(declaration.body(), ExpectedType.NOTHING));
    List<Stmt> body = context.finish();
    // In a luck block, even the dice of the rules that it calls leave the game's own where they
    // are.
    routine.define(
        mayRoll(body) ? List.of(new Stmt.Luck(name, List.of(), body, span)) : body, null);
    build.defined(routine);
    return routine;
  }

  /** What it calls the rule's parameters: their own names, unless one is called {@code result}. */
  private List<Name> names(Declaration.Rule extension, RoutineContext context) {
    List<Declaration.Parameter> again = extension.parameters();
    Type type = signature.result.type();
    boolean same = again.isEmpty() || again.size() == parameters.size();
    for (int i = 0; same && i < again.size(); i++) {
      Signature.Parameter parameter = parameters.get(i);
      same =
          again.get(i).ref() == parameter.ref()
              && context.type(again.get(i).type()).equals(parameter.type())
              && (again.get(i).name().text().equals(parameter.name())
                  || parameter.name().equals(RESULT));
    }
    TypeName result = extension.result();
    if (!same || (result != null && !context.type(result).equals(type))) {
      throw new DiagnosticException(
          Diagnostic.error(
                  extension.name().span(),
                  "`extend` can't change the "
                      + (same ? "type" : "parameters")
                      + " of `"
                      + rule.name()
                      + "`")
              .see(rule.span(), "declared here")
              .help("leave " + (same ? "it" : "them") + " out: the new lines see the original's"));
    }
    List<Name> names =
        (again.isEmpty() ? written : again).stream().map(Declaration.Parameter::name).toList();
    if (type != null && names.stream().anyMatch(name -> name.text().equals(RESULT))) {
      throw new DiagnosticException(
          extension.name().span(),
          "`result` could mean what `" + rule.name() + "` gives, or its parameter of that name",
          "give the parameter another name here: `extend rule "
              + rule.name()
              + "("
              + renamed()
              + ")`");
    }
    return names;
  }

  private String renamed() {
    return written.stream()
        .map(
            one ->
                (one.ref() ? "ref " : "")
                    + one.name().text().replaceFirst("^result$", "given")
                    + ": "
                    + one.type().span().text())
        .collect(Collectors.joining(", "));
  }

  /** A rule that is still being lowered, as in recursion, may yet turn out to roll. */
  private boolean mayRoll(List<Stmt> body) {
    return Purity.firstRoll(body).isPresent()
        || !ControlFlow.calledBy(body).stream().allMatch(build::isDefined);
  }

  private static boolean changesAnArgument(Routine extension) {
    return Walk.any(
        extension.body(),
        statement ->
            Effects.of(statement).writes().stream()
                .anyMatch(place -> extension.storageParameters().contains(place.storage())));
  }

  private void call(Routine extension, IrBuilder code) {
    List<Local> numbers = signature.routine.parameters();
    int own = (int) parameters.stream().filter(Signature.Parameter::isNumber).count();
    List<Expr> values = new ArrayList<>(numbers.subList(numbers.size() - own, numbers.size()));
    List<Place> places = new ArrayList<>();
    signature
        .routine
        .storageParameters()
        .subList(0, parameters.size() - own)
        .forEach(cells -> places.add(Place.startOf(cells)));
    Value result = signature.result.value();
    if (result instanceof Value.Cells cells) {
      // The caller's cells may be ones that the extension changes.
      places.add(code.copy("", cells, extension.span()).place());
    } else if (result != null) {
      values.add(result.expr());
    }
    code.add(new Stmt.Call(null, extension, values, places, extension.span()));
  }
}
