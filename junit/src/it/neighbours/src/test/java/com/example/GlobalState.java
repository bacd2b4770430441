package com.example;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import org.eclipse.emf.ecore.EOperation;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EValidator;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.URIConverter;

/** What all the code in a JVM shares, by name. */
final class GlobalState {
  private final Map<String, String> entries = new TreeMap<>();

  private GlobalState() {}

  static Map<String, String> now() throws ReflectiveOperationException {
    GlobalState state = new GlobalState();
    state.add(
        "default", Map.of("locale", Locale.getDefault(), "zone", TimeZone.getDefault().getID()));
    state.add("stream", Map.of("in", System.in, "out", System.out, "err", System.err));
    state.add("property", System.getProperties());
    state.add("shutdown hook", shutdownHooks());
    state.add("extension", Resource.Factory.Registry.INSTANCE.getExtensionToFactoryMap());
    state.add("protocol", Resource.Factory.Registry.INSTANCE.getProtocolToFactoryMap());
    state.add("mapping", URIConverter.URI_MAP);
    state.add("validation", EValidator.ValidationDelegate.Registry.INSTANCE);
    state.add("setting", EStructuralFeature.Internal.SettingDelegate.Factory.Registry.INSTANCE);
    state.add("invocation", EOperation.Internal.InvocationDelegate.Factory.Registry.INSTANCE);
    // EMF registers its own packages as it needs them, and Tracts' copies have URIs of their own.
    Map<String, Object> packages = new HashMap<>(EPackage.Registry.INSTANCE);
    packages.keySet().removeIf(uri -> uri.startsWith("tracts-"));
    packages.values().removeIf(GlobalState::isGeneratedInEmf);
    state.add("package", packages);
    return state.entries;
  }

  private static boolean isGeneratedInEmf(Object pack) {
    return pack.getClass().getName().matches("org\\.eclipse\\.emf\\.ecore\\..*\\w\\wPackageImpl");
  }

  private void add(String kind, Map<?, ?> values) {
    values.forEach((key, value) -> entries.put(kind + " " + key, String.valueOf(value)));
  }

  private static Map<?, ?> shutdownHooks() throws ReflectiveOperationException {
    Field hooks = Class.forName("java.lang.ApplicationShutdownHooks").getDeclaredField("hooks");
    hooks.setAccessible(true);
    return (Map<?, ?>) hooks.get(null);
  }
}
