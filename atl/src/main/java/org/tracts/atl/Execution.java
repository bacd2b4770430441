package org.tracts.atl;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.tracts.atl.ast.AtlDialect;
import org.tracts.atl.library.JavaMethods;
import org.tracts.atl.library.LibraryContext;
import org.tracts.atl.model.AtlModel;
import org.tracts.atl.model.AtlModels;
import org.tracts.atl.model.FeatureAccess;
import org.tracts.atl.value.AtlValues;
import org.tracts.atl.value.EnumValue;
import org.tracts.atl.value.EvaluationFault;
import org.tracts.atl.value.Fields;
import org.tracts.atl.value.Missing;
import org.tracts.atl.value.ThisModule;
import org.tracts.atl.value.TypeValue;
import org.tracts.atl.value.Undefined;
import org.tracts.atl.value.VmObject;

/** The state of one run, and how values are read, written and called in it. */
final class Execution implements LibraryContext {
  final ThisModule thisModule = new ThisModule();
  final TransientLinks links = new TransientLinks();
  final Refinement refinement;
  final ExecutionRecorder recorder;
  final CallStack stack;
  final StepLimit steps;
  final AttributeLookup attributes = new AttributeLookup();

  private final DispatchTable dispatch;
  private final AtlModels models;
  private final FeatureAccess features;
  private final Consumer<String> log;

  Execution(
      DispatchTable dispatch,
      AtlModels models,
      ExecutionRecorder recorder,
      CallStack stack,
      StepLimit steps,
      RunOptions options) {
    this.steps = steps;
    this.dispatch = dispatch;
    this.models = models;
    this.recorder = recorder;
    this.stack = stack;
    refinement = new Refinement(recorder);
    FeatureAccess.Links chosen =
        options.interModelReferences() ? FeatureAccess.Links.MOST : FeatureAccess.Links.NONE;
    features =
        new FeatureAccess(
            models,
            dispatch.dialect == AtlDialect.EMFTVM ? FeatureAccess.Links.CROSS_REFERENCES : chosen,
            recorder);
    log = options.log();
  }

  /** EMFVM keeps its trace links in an attribute of the module. */
  void openLinks() {
    links.open();
    thisModule.parts().put("links", VmObject.LINKS);
  }

  @Override
  public Object get(Object receiver, String property) {
    return get(receiver, property, dispatch.attribute(property));
  }

  Object get(Object receiver, String property, MethodTable<AttributeHelper> helpers) {
    if (dispatch.dialect == AtlDialect.EMFTVM && receiver instanceof EObject object) {
      EmftvmMeaning.requireReadable(models, object, property);
    }
    Optional<AttributeHelper> helper = attributes.find(Missing.refuse(receiver), helpers);
    if (helper.isPresent()) {
      return attributes.value(this, helpers, helper.get(), receiver);
    } else if (helpers.forValue(receiver).isPresent()
        && !(receiver instanceof EObject object
            && object.eClass().getEStructuralFeature(property) != null)) {
      throw new EvaluationFault(
          "helper '" + property + "' is used by a module attribute declared before it");
    } else if (receiver instanceof EObject object) {
      return features.get(object, property);
    } else if (receiver instanceof Fields fields) {
      Object part = fields.parts().get(property);
      return part == null ? new Missing(unreadable(receiver, property)) : part;
    } else if (property.equals("name")
        && (receiver instanceof EnumValue
            || receiver instanceof TypeValue type && !type.isCollection())) {
      return receiver.toString();
    }
    throw new EvaluationFault(unreadable(receiver, property));
  }

  private static String unreadable(Object receiver, String property) {
    return "cannot read '" + property + "' of " + AtlValues.describe(receiver);
  }

  @Override
  public void set(Object receiver, String property, Object value) {
    if (receiver instanceof Fields fields) {
      fields.parts().put(property, value);
      if (receiver == thisModule) {
        links.overwritten(property);
      }
    } else if (value != Undefined.VALUE && !(value instanceof Missing)) {
      features.set(AtlValues.object(receiver), property, value);
    }
  }

  @Override
  public void unset(Object receiver, String property) {
    if (receiver instanceof Fields fields) {
      fields.parts().remove(property);
    } else {
      features.unset(AtlValues.object(receiver), property);
    }
  }

  @Override
  public Object call(Object receiver, String operation, Object... arguments) {
    return valueOf(operation, call(receiver, operation, dispatch.operation(operation), arguments));
  }

  /** The result of a call that has to have one. */
  static Object valueOf(String operation, Object result) {
    if (result == null) {
      throw new EvaluationFault(Lint.noValue(operation));
    }
    return result;
  }

  Object call(Object receiver, String name, MethodTable<Invocable> operations, Object[] arguments) {
    Optional<Invocable> operation = operations.forValue(Missing.refuse(receiver));
    return operation.isPresent()
        ? operation.get().call(this, receiver, arguments)
        : steps.pay(JavaMethods.call(this, receiver, name, arguments));
  }

  @Override
  public Optional<BinaryOperator<Object>> operatorOf(Object value, String name) {
    return dispatch
        .operation(name)
        .forValue(Missing.refuse(value))
        .map(found -> (left, right) -> valueOf(name, found.call(this, left, new Object[] {right})));
  }

  @Override
  public EObject create(EClass type, AtlModel model) {
    steps.spend(StepLimit.OBJECT);
    EObject object = models.create(type, model);
    recorder.created(object);
    return object;
  }

  @Override
  public AtlModels models() {
    return models;
  }

  @Override
  public void foresee(String text, String operation, Object[] arguments) {
    if (recorder.budget.isLimited()) {
      recorder.budget.foresee(text, operation, arguments);
    } else {
      steps.foresee(text, operation, arguments);
    }
  }

  @Override
  public void foreseeJava() {
    recorder.budget.reachOut();
  }

  @Override
  public void log(String line) {
    log.accept(line);
  }

  @Override
  public void write(String file, String text) {
    recorder.wrote(file, text);
  }
}
