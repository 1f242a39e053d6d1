package io.spaf.samza;

import java.util.List;

/**
 * One dealing of the tasks among processes. In each, every task starts again from the last checkpoint.
 *
 * @param number higher than that of any earlier one in the session
 * @param members the ids of the processes that have tasks, in order
 */
record Generation(int number, List<String> members) {
    /** Which of the members has a task, given the task's place in {@link Tasks#all}. */
    int ownerOf(int task) {
        return task % members.size();
    }
}
