[#ftl output_format="XML"]
<!-- For IntelliJ IDEA, which otherwise runs a main class without the engine's "provided" jars. -->
<component name="ProjectRunConfigurationManager">
  <configuration default="false" name="Main" type="Application" factoryName="Application">
    <module name="[=project.name]"/>
    <option name="MAIN_CLASS_NAME" value="[=project.packageName()].Main"/>
    <option name="INCLUDE_PROVIDED_SCOPE" value="true"/>
    <method v="2">
      <option name="Make" enabled="true"/>
    </method>
  </configuration>
</component>
