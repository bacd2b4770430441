package org.tracts.population.generative;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.eclipse.emf.common.util.Enumerator;
import org.eclipse.emf.ecore.EDataType;
import org.eclipse.emf.ecore.EEnum;
import org.eclipse.emf.ecore.EEnumLiteral;
import org.tracts.collect.Lists;
import org.tracts.model.Features;
import org.tracts.scope.Domain;
import org.tracts.scope.Literals;
import org.tracts.scope.Scope;

/**
 * Changes the attributes of a draft. Where the scope declares no values, any of the type will do.
 * An edit that returns false has changed nothing.
 *
 * @param unbounded whether a real may be NaN, infinite, or so large that any sum overflows
 */
record ValueEdits(DraftBuilder draft, boolean unbounded, RandomGenerator random) {
  private static final int MAX_LENGTH = 1_000;
  private static final int SCANNED = 16;
  private static final int MAGNITUDES = 9;

  /** Where a float or a double changes how it prints, loses precision, or ends. */
  private static final List<String> EDGES =
      List.of("1.0E7", "1.0E-4", "0.0", "1.0E16", "1.4E-45", "4.9E-324");

  private static final List<String> ALL_EDGES =
      Lists.concat(EDGES, List.of("3.4028235E38", "1.7976931348623157E308", "Infinity", "NaN"));

  /** Another value: drawn, next to the old one, that of another object, or an edge of its type. */
  boolean vary(DraftObject object, ObjectType.Attribute attribute) {
    Object old = anyValue(object, attribute);
    return switch (random.nextInt(6)) {
          case 0 -> old != null && set(object, attribute, neighbour(old), false);
          case 1, 2 -> borrow(object, attribute);
          case 3 -> isFloating(old) && set(object, attribute, edge(), false);
          default -> false;
        }
        || draft.values.redraw(object, attribute);
  }

  private static boolean isFloating(Object value) {
    return value instanceof Double || value instanceof Float;
  }

  private String edge() {
    return (random.nextBoolean() ? "" : "-") + Lists.any(unbounded ? ALL_EDGES : EDGES, random);
  }

  private Object neighbour(Object value) {
    if (value instanceof Number number) {
      double old = number.doubleValue();
      return switch (random.nextInt(6)) {
        case 0 -> -old;
        case 1 -> old * Math.pow(10, random.nextInt(-MAGNITUDES, MAGNITUDES + 1));
        case 2 -> old / (2 << random.nextInt(3));
        default -> old + (random.nextBoolean() ? 1 : -1);
      };
    }
    String text = String.valueOf(value);
    return switch (random.nextInt(3)) {
      case 0 -> text + "a";
      case 1 -> StringUtils.chop(text);
      default -> StringUtils.swapCase(text);
    };
  }

  /** Code often matches one object with another by a value that they share. */
  private boolean borrow(DraftObject object, ObjectType.Attribute attribute) {
    for (int i = 0; i < SCANNED; i++) {
      DraftObject lender = Lists.any(draft.model.objects, random);
      if (lender.deleted || lender.type.attributes.isEmpty()) {
        continue;
      }
      ObjectType.Attribute lent = Lists.any(lender.type.attributes, random);
      Object value = anyValue(lender, lent);
      if (value != null
          && lent.feature().getEType() == attribute.feature().getEType()
          && set(object, attribute, value, false)) {
        return true;
      }
    }
    return false;
  }

  boolean resize(DraftObject object, ObjectType.Attribute attribute, boolean more) {
    List<Object> values = object.values(attribute);
    Domain domain = attribute.domain();
    if (!more) {
      return !values.isEmpty()
          && values.size() > attribute.entries().min()
          && store(object, attribute, values.subList(0, values.size() - 1));
    }
    for (int i = 0; i < SCANNED && domain.size() > 0; i++) {
      int index = domain.draw(random);
      if (!domain.isBlank(index) && set(object, attribute, domain.value(index), true)) {
        return true;
      }
    }
    return false;
  }

  /** Changes the value so that the code would make {@code wanted} of it, and not {@code seen}. */
  boolean replace(DraftObject object, ObjectType.Attribute attribute, Object seen, Object wanted) {
    Object old = anyValue(object, attribute);
    return set(object, attribute, old == null ? wanted : undo(old, seen, wanted), seen == null)
        || set(object, attribute, wanted, false);
  }

  /** The same on an attribute that has what was seen, or has it as a part. */
  boolean replace(Object seen, Object wanted) {
    record Holder(DraftObject object, ObjectType.Attribute attribute) {}
    List<Holder> exact = new ArrayList<>();
    List<Holder> alike = new ArrayList<>();
    String text = String.valueOf(seen);
    for (DraftObject object : draft.model.present()) {
      for (ObjectType.Attribute attribute : object.type.attributes) {
        Object value = anyValue(object, attribute);
        boolean same = String.valueOf(value).equals(text);
        if (same
            || value instanceof Number && wanted instanceof Number
            || value instanceof String own
                && (seen instanceof Number
                    || Strings.CI.contains(own, text)
                    || text.contains(own))) {
          (same ? exact : alike).add(new Holder(object, attribute));
        }
      }
    }
    List<Holder> holders = exact.isEmpty() || random.nextInt(8) == 0 ? alike : exact;
    Holder holder = holders.isEmpty() ? null : Lists.any(holders, random);
    return holder != null && replace(holder.object(), holder.attribute(), seen, wanted);
  }

  /** A guess at the input that gives {@code wanted}, from {@code old} having given {@code seen}. */
  private Object undo(Object old, Object seen, Object wanted) {
    if (seen instanceof Number was && wanted instanceof Number goal) {
      double change = goal.doubleValue() - was.doubleValue();
      if (old instanceof Number number && number.doubleValue() != was.doubleValue()) {
        return switch (random.nextInt(6)) {
          case 0 -> number.doubleValue() - change;
          case 1 -> number.doubleValue() * goal.doubleValue() / was.doubleValue();
          default -> number.doubleValue() + change;
        };
      }
      if (old instanceof String text
          && !text.equals(String.valueOf(was))
          && random.nextInt(4) > 0) {
        int length = (int) Math.max(0, Math.min(MAX_LENGTH, text.length() + change));
        return StringUtils.rightPad(StringUtils.left(text, length), length, 'a');
      }
    }
    if (old instanceof String text && seen instanceof String was && !text.equals(was)) {
      String goal = String.valueOf(wanted);
      if (!was.isEmpty() && Strings.CI.contains(text, was)) {
        return Strings.CI.replaceOnce(text, was, goal);
      }
      if (!text.isEmpty() && was.contains(text)) {
        return Strings.CS.removeEnd(
            Strings.CS.removeStart(goal, StringUtils.substringBefore(was, text)),
            StringUtils.substringAfter(was, text));
      }
    }
    return wanted;
  }

  /** Sets the attribute, or one of its entries. With {@code append}, a list gets one more. */
  private boolean set(
      DraftObject object, ObjectType.Attribute attribute, Object wanted, boolean append) {
    Optional<Object> value = typed(object.type, attribute, wanted);
    List<Object> values = new ArrayList<>(object.values(attribute));
    if (value.isEmpty() || values.contains(value.get()) && !(append && mayRepeat(attribute))) {
      return false;
    }
    if (!values.isEmpty() && !(append && values.size() < mostEntries(object.type, attribute))) {
      values.set(random.nextInt(values.size()), value.get());
    } else {
      values.add(value.get());
    }
    return values.size() <= mostEntries(object.type, attribute) && store(object, attribute, values);
  }

  private static boolean mayRepeat(ObjectType.Attribute attribute) {
    return attribute.feature().isMany() && !attribute.feature().isUnique();
  }

  private int mostEntries(ObjectType type, ObjectType.Attribute attribute) {
    Scope scope = draft.model.table.scope;
    return scope.declaredLinks(type.eClass, attribute.feature()).isPresent()
        ? attribute.entries().max()
        : scope.multiplicity(type.eClass, attribute.feature()).max();
  }

  private static boolean store(
      DraftObject object, ObjectType.Attribute attribute, List<Object> values) {
    if (object.isGiven(attribute)) {
      return false;
    }
    object.setValues(attribute, values);
    return true;
  }

  /** The value as the attribute holds it, if its type and its declared values allow it. */
  private Optional<Object> typed(ObjectType type, ObjectType.Attribute attribute, Object value) {
    EDataType kind = Features.dataType(type.eClass, attribute.feature());
    Optional<Object> typed;
    if (attribute.domain().indexOf(value) >= 0) {
      return Optional.ofNullable(attribute.domain().value(attribute.domain().indexOf(value)));
    } else if (kind instanceof EEnum literals) {
      typed =
          literals.getELiterals().stream()
              .filter(each -> each.getName().equals(value) || each.getLiteral().equals(value))
              .findFirst()
              .map(EEnumLiteral::getInstance);
    } else {
      typed = draft.model.table.parse(kind, text(value, kind)).filter(this::isAllowed);
    }
    return typed.filter(
        held ->
            attribute.domain().admits(held)
                || draft.model.table.scope.valuesKey(type.eClass, attribute.feature()).isEmpty());
  }

  private boolean isAllowed(Object value) {
    return unbounded || !(value instanceof Number number) || Double.isFinite(number.doubleValue());
  }

  private static String text(Object value, EDataType kind) {
    if (value instanceof Double number && Double.isFinite(number)) {
      BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
      return (Literals.isNumeric(kind) && !Literals.isReal(kind)
              ? exact.setScale(0, RoundingMode.HALF_UP)
              : exact)
          .toPlainString();
    }
    return value instanceof Enumerator literal ? literal.getName() : String.valueOf(value);
  }

  private Object anyValue(DraftObject object, ObjectType.Attribute attribute) {
    List<Object> values = object.values(attribute);
    return values.isEmpty() ? null : Lists.any(values, random);
  }
}
