/**
 * Face recognition as a SPAF application: pictures in, and out again with their faces boxed and named. Start at
 * {@link io.spaf.examples.face.FaceRecognition}, which builds the topology from three processors. The records between
 * them hold only numbers, strings and arrays, so they can travel between workers.
 */
@NullMarked
package io.spaf.examples.face;

import org.jspecify.annotations.NullMarked;
