#!/bin/sh
# Runs one process of the job, in the foreground. Arguments go to the application's main method.
#
#   APP_CONFIG  its configuration file; by default config/application.conf of this archive
#   JAVA_HOME   the JDK, unless java is on the PATH
#   JAVA_OPTS   options for the JVM, such as -Xmx2g. Others can see them: give secrets in variables of their own
set -euf

home=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
config=${APP_CONFIG:-$home/config/application.conf}
if [ ! -f "$config" ]; then
  echo "There is no configuration file $config. Make one, or set APP_CONFIG." >&2
  exit 2
fi
# shellcheck disable=SC2086 # JAVA_OPTS holds any number of options.
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -Dconfig.file="$config" ${JAVA_OPTS:-} -jar "$home/lib/app.jar" "$@"
