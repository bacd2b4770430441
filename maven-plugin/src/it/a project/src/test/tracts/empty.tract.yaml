source: {metamodel: "classpath:model/Shelves.emf"}
transformation: {java: com.example.Convert}
scope: {total: 1}
