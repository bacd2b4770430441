<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-classifier</artifactId>
  <description>Encodes metamodel, scope and OCL as Kodkod circuits, and finds strata and conflicts</description>

  <dependencies>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.alloytools</groupId>
      <artifactId>org.alloytools.pardinus.core</artifactId>
      <version>6.2.0</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ow2.sat4j</groupId>
      <artifactId>org.ow2.sat4j.core</artifactId>
      <version>2.3.6</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Kodkod asks for a logger; it has nothing to say to our users. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
