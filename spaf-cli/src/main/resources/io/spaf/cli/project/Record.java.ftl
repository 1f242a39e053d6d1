package [=project.packageName()];

/** Put your own fields in place of this one. Sources and sinks read and write them as JSON. */
public record [=it](String text) {}
