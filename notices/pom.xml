<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-notices</artifactId>
  <description>A step of the build, which writes the notices that the bundled libraries ask for</description>

  <dependencies>
    <!-- Only for the standard texts of licences, which are resources in it. -->
    <dependency>
      <groupId>org.spdx</groupId>
      <artifactId>java-spdx-library</artifactId>
      <version>2.0.1</version>
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.22.3</version>
    </dependency>
  </dependencies>
</project>
