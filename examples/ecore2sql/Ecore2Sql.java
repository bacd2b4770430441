import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EPackage;
import org.eclipse.emf.ecore.EStructuralFeature;

/** Writes a table for each class, and one for each many-valued feature. It has one fault. */
public class Ecore2Sql {
  public static Map<String, String> generate(EPackage model) {
    StringBuilder sql = new StringBuilder();
    for (EClassifier classifier : model.getEClassifiers()) {
      if (classifier instanceof EClass type) {
        sql.append(tables(type));
      }
    }
    return Map.of("schema.sql", sql.toString());
  }

  private static String tables(EClass type) {
    String table = tableName(type.getName());
    List<String> columns = new ArrayList<>(List.of("_id INTEGER NOT NULL"));
    StringBuilder lists = new StringBuilder();
    for (EStructuralFeature feature : type.getEStructuralFeatures()) {
      if (feature.isMany()) {
        String owner = "_owner INTEGER NOT NULL REFERENCES " + table + " (_id)";
        String list = type.getName() + "__" + feature.getName();
        lists.append(table(list, List.of(owner, column(feature))));
      } else {
        columns.add(column(feature));
      }
    }
    columns.add("CONSTRAINT " + table + "_pk PRIMARY KEY (_id)");
    for (EClass parent : type.getESuperTypes()) {
      columns.add("FOREIGN KEY (_id) REFERENCES " + tableName(parent.getName()) + " (_id)");
    }
    return table(table, columns) + lists;
  }

  private static String table(String name, List<String> columns) {
    return "CREATE TABLE " + name + " (\n  " + String.join(",\n  ", columns) + "\n);\n";
  }

  private static String column(EStructuralFeature feature) {
    String name = '"' + feature.getName() + '"';
    String required = feature.isRequired() ? " NOT NULL" : "";
    if (feature.getEType() instanceof EClass other) {
      String referred = tableName(other.getName());
      return name + " INTEGER" + required + " REFERENCES " + referred + " (_id)";
    }
    return name + " " + sqlType(feature.getEType()) + required;
  }

  private static String sqlType(EClassifier type) {
    return switch (String.valueOf(type.getInstanceClassName())) {
      case "int", "long" -> "INTEGER";
      case "float", "double" -> "DOUBLE PRECISION";
      case "boolean" -> "BOOLEAN";
      case "java.util.Date" -> "TIMESTAMP";
      default -> "VARCHAR(255)";
    };
  }

  /** Quotes the words of SQL that are common as names of classes. */
  private static String tableName(String name) {
    boolean reserved =
        name.equalsIgnoreCase("order")
            || name.equalsIgnoreCase("group")
            || name.equalsIgnoreCase("user");
    return reserved ? '"' + name + '"' : name;
  }
}
