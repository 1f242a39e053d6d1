<?xml version="1.0" encoding="UTF-8"?>
<!-- Storm's own file also logs to syslog. -->
<Configuration>
  <Appenders>
    <File name="file" fileName="${sys:workers.artifacts}/${sys:storm.id}/${sys:worker.port}/${sys:logfile.name}">
      <PatternLayout pattern="%d{HH:mm:ss.SSS} %p %c{1} %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
