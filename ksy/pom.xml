<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.rdmascope</groupId>
    <artifactId>rdmascope</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>rdmascope-ksy</artifactId>
  <description>Header parsers and the field registry, generated from the Kaitai Struct grammars</description>
  <properties>
    <ksy.out>${project.build.directory}/generated-sources/ksy</ksy.out>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.kaitai</groupId>
      <artifactId>kaitai-struct-runtime</artifactId>
      <version>${kaitai.version}</version>
    </dependency>
    <dependency>
      <groupId>org.rdmascope</groupId>
      <artifactId>rdmascope-registry-generator</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <dependencies>
          <!-- GPL-3.0: a build tool only, never shipped. -->
          <dependency>
            <groupId>io.kaitai</groupId>
            <artifactId>kaitai-struct-compiler_2.13</artifactId>
            <version>${kaitai.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target xmlns:unless="ant:unless">
                <fileset id="ksy" dir="${project.basedir}" includes="*.ksy"/>
                <pathconvert property="ksy.files" refid="ksy" pathsep=" ">
                  <globmapper from="*" to="'*'"/>
                </pathconvert>
                <!-- A clone runs this same compiler on the user's own grammars. -->
                <pathconvert property="ksy.compiler" refid="maven.plugin.classpath"/>
                <echo file="${project.build.directory}/compiler.classpath" encoding="UTF-8" message="${ksy.compiler}"/>
                <uptodate property="ksy.fresh" targetfile="${ksy.out}/.stamp">
                  <srcfiles dir="${project.basedir}" includes="*.ksy pom.xml registry-generator/src/**"/>
                </uptodate>
                <sequential unless:set="ksy.fresh">
                  <delete dir="${ksy.out}"/>
                  <java classname="io.kaitai.struct.JavaMain" classpathref="maven.plugin.classpath" fork="true" failonerror="true">
                    <jvmarg value="-XX:TieredStopAtLevel=1"/>
                    <arg line="-t java --no-auto-read --java-package org.rdmascope.wire.gen --outdir '${ksy.out}' ${ksy.files}"/>
                  </java>
                  <java classname="org.rdmascope.generator.RegistryGenerator" classpathref="maven.compile.classpath" fork="true" failonerror="true">
                    <jvmarg value="-XX:TieredStopAtLevel=1"/>
                    <arg line="'${ksy.out}' ${ksy.files}"/>
                  </java>
                  <touch file="${ksy.out}/.stamp"/>
                </sequential>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${ksy.out}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
