<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.tracts</groupId>
    <artifactId>tracts-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tracts-reports</artifactId>
  <description>Words the results for a terminal and as one HTML file</description>

  <dependencies>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-runner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tracts</groupId>
      <artifactId>tracts-pages</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.22.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <configuration>
          <packageName>org.tracts.reports.templates</packageName>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
