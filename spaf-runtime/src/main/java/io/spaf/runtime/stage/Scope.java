package io.spaf.runtime.stage;

import io.spaf.runtime.plan.Stage;
import io.spaf.runtime.state.NodeState;

/**
 * What all the steps of one instance of a stage share.
 *
 * @param state that of the stage's first node, as no other has any that is saved
 */
record Scope(Stage stage, int instance, Host host, Cursor cursor, NodeState state, StageMeters meters) {}
