package org.tracts.model;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import org.eclipse.emf.common.notify.NotificationChain;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.impl.EStructuralFeatureImpl.InternalSettingDelegateMany;
import org.eclipse.emf.ecore.util.EcoreEList;

/**
 * The entries of a to-many reference. EMF's own list scans for an entry, which makes adding,
 * validating and writing quadratic; overlooks an entry that inherits its container reference from a
 * second superclass; and allows no repeats where the type is one of Ecore's.
 */
@SuppressWarnings("serial") // EMF's lists are serializable in name only
public final class ReferenceList extends EcoreEList.Dynamic<Object> {
  /** An index pays only for a long list that is searched more often than it is rearranged. */
  private static final int SCANS_BEFORE_INDEX = 32;

  private final EReference reference;
  private final EClass type;
  private Map<Object, Integer> positions;
  private boolean holdsProxies;
  private int scans;

  private ReferenceList(int kind, InternalEObject owner, EReference reference) {
    super(kind, Object.class, owner, reference);
    this.reference = reference;
    type = reference.getEReferenceType();
  }

  /** Gives the reference such lists, unless EMF keeps it in a map or computes it. */
  public static void install(EReference reference) {
    EStructuralFeature.Internal feature = (EStructuralFeature.Internal) reference;
    if (feature.getSettingDelegate() instanceof InternalSettingDelegateMany
        && !Features.isMapEntry(reference.getEReferenceType())) {
      feature.setSettingDelegate(
          new InternalSettingDelegateMany(InternalSettingDelegateMany.EOBJECT_DYNAMIC, reference) {
            private int listKind = -1;

            @Override
            protected EStructuralFeature.Setting createDynamicSetting(InternalEObject owner) {
              if (listKind < 0) {
                listKind = kind(reference) & ~HAS_INSTANCE_CLASS;
              }
              return new ReferenceList(listKind, owner, reference);
            }
          });
    }
  }

  @Override
  protected boolean isInstance(Object object) {
    if (object instanceof ModelObject own && own.shape() != null && own.shape().isKindOf(type)) {
      return true;
    }
    return object instanceof EObject entry
        && (getFeatureType().isInstance(entry) || Features.conforms(entry.eClass(), type));
  }

  /** EMF would work this out for each entry, from Java classes that ours do not have. */
  @Override
  public NotificationChain inverseAdd(Object entry, NotificationChain notifications) {
    if (!(entry instanceof ModelObject target)) {
      return super.inverseAdd(entry, notifications);
    }
    EReference opposite = reference.getEOpposite();
    int id = opposite == null ? -1 : target.slot(opposite);
    return id < 0
        ? super.inverseAdd(entry, notifications)
        : target.eInverseAdd(owner, id, (Class<?>) null, notifications);
  }

  /** EMF would make it by reflection. */
  @Override
  protected Object[] newData(int capacity) {
    return new Object[capacity];
  }

  /** EMF would resolve each entry through several calls. */
  @Override
  public Object[] toArray() {
    Object[] entries = Arrays.copyOf(size == 0 ? new Object[0] : data, size);
    for (Object entry : entries) {
      if (!(entry instanceof ModelObject own) || own.eIsProxy()) {
        return super.toArray();
      }
    }
    return entries;
  }

  @Override
  public boolean contains(Object object) {
    return indexOf(object) >= 0;
  }

  @Override
  public int indexOf(Object object) {
    if (positions == null && size > SCANS_BEFORE_INDEX && ++scans > SCANS_BEFORE_INDEX) {
      positions = new IdentityHashMap<>(size);
      holdsProxies = false;
      for (int i = 0; i < size; i++) {
        enter(i, data[i]);
      }
    }
    if (positions == null) {
      return super.indexOf(object);
    }
    Integer position = positions.get(object);
    return position != null ? position : holdsProxies ? super.indexOf(object) : -1;
  }

  private void enter(int index, Object entry) {
    positions.putIfAbsent(entry, index);
    holdsProxies |= entry instanceof EObject target && target.eIsProxy();
  }

  private void dropIndex() {
    positions = null;
    scans = 0;
  }

  @Override
  protected void didAdd(int index, Object entry) {
    if (index != size - 1) {
      dropIndex();
    } else if (positions != null) {
      enter(index, entry);
    }
  }

  @Override
  protected void didSet(int index, Object entry, Object old) {
    dropIndex();
  }

  @Override
  protected void didRemove(int index, Object old) {
    dropIndex();
  }

  @Override
  protected void didMove(int index, Object entry, int oldIndex) {
    dropIndex();
  }
}
