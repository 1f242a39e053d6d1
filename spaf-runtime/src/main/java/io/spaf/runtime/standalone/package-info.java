/**
 * What Flink has built in and other engines lack: dealing splits out to readers, saving their positions, and a way for
 * workers to reach each other and the code that started them.
 */
@NullMarked
package io.spaf.runtime.standalone;

import org.jspecify.annotations.NullMarked;
