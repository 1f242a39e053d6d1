package io.spaf.samza;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.samza.Partition;
import org.apache.samza.SamzaException;
import org.apache.samza.config.Config;
import org.apache.samza.container.TaskName;
import org.apache.samza.container.grouper.task.TaskNameGrouper;
import org.apache.samza.container.grouper.task.TaskNameGrouperFactory;
import org.apache.samza.job.model.ContainerModel;
import org.apache.samza.job.model.JobModel;
import org.apache.samza.job.model.TaskModel;
import org.apache.samza.system.SystemStreamPartition;

/**
 * Deals the tasks out, on ZooKeeper's leader. It is public only because Samza makes it by reflection.
 *
 * <p>Samza restarts only the containers whose model has changed, but all must go back to the last checkpoint together. So
 * each task's model carries the number of the generation, as the changelog partition that it has no other use for.
 */
public final class Dealer implements TaskNameGrouperFactory {
    @Override
    public TaskNameGrouper build(Config config) {
        return new Grouper(Worker.find(config));
    }

    static Generation generationOf(JobModel job) {
        Map<String, ContainerModel> containers = job.getContainers();
        return new Generation(
                numberOf(containers.values().iterator().next().getTasks().values()),
                containers.keySet().stream().sorted().toList());
    }

    private static int numberOf(Collection<TaskModel> tasks) {
        return tasks.stream()
                .mapToInt(task -> task.getChangelogPartition().getPartitionId())
                .max()
                .orElseThrow();
    }

    private record Grouper(Worker worker) implements TaskNameGrouper {
        @Override
        @SuppressWarnings("deprecation") // It is the one that Samza calls without host affinity.
        public Set<ContainerModel> group(Set<TaskModel> tasks, List<String> processes) {
            try {
                return containers(tasks, worker.generations().deal(numberOf(tasks), processes));
            } catch (IOException | InterruptedException e) {
                throw new SamzaException(e);
            }
        }

        private Set<ContainerModel> containers(Set<TaskModel> tasks, Generation next) {
            List<SystemStreamPartition> order = worker.tasks().all();
            Map<Integer, Map<TaskName, TaskModel>> byOwner = tasks.stream()
                    .collect(groupingBy(
                            task -> next.ownerOf(order.indexOf(
                                    task.getSystemStreamPartitions().iterator().next())),
                            toMap(
                                    TaskModel::getTaskName,
                                    task -> new TaskModel(
                                            task.getTaskName(),
                                            task.getSystemStreamPartitions(),
                                            new Partition(next.number())))));
            return byOwner.entrySet().stream()
                    .map(owned -> new ContainerModel(next.members().get(owned.getKey()), owned.getValue()))
                    .collect(toSet());
        }
    }
}
