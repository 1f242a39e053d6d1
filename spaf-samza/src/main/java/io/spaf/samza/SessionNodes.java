package io.spaf.samza;

import io.spaf.api.ConfigurationException;
import java.util.List;
import org.I0Itec.zkclient.ZkClient;
import org.I0Itec.zkclient.exception.ZkException;
import org.apache.samza.SamzaException;
import org.apache.samza.config.ApplicationConfig;
import org.apache.samza.config.MapConfig;
import org.apache.samza.zk.ZkCoordinationUtilsFactory;
import org.apache.samza.zk.ZkJobCoordinatorFactory;

/** The nodes that Samza makes in ZooKeeper for the sessions of an application. It never deletes them itself. */
final class SessionNodes implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 15_000;

    private final ZkClient client;

    SessionNodes(String zookeeper) {
        try {
            client = ZkCoordinationUtilsFactory.createZkClient(zookeeper, TIMEOUT_MILLIS, TIMEOUT_MILLIS);
        } catch (SamzaException | ZkException e) {
            throw new ConfigurationException(
                    "ZooKeeper at " + zookeeper + " (context.samza.zookeeper) cannot be used: "
                            + (e.getCause() == null ? e : e.getCause()).getMessage(),
                    e);
        }
    }

    /** Processes that do not share their checkpoint folder would each be a job of their own, and read all the input. */
    void refuseOthersThan(Session own) {
        String start = rootOf(own).substring(1).replace(own.id(), "");
        for (String node : client.getChildren("/")) {
            String id = node.startsWith(start) ? node.substring(start.length()) : "";
            if (id.matches("[0-9a-f]{12}")
                    && !id.equals(own.id())
                    && isLive(new Session(own.application(), id, own.zookeeper(), List.of()))) {
                throw new ConfigurationException("ZooKeeper shows this application running with another checkpoint"
                        + " folder, under /" + node + ". Give all its processes the same context.checkpoint.dir, on"
                        + " shared storage. One that was killed shows there until its ZooKeeper session times out.");
            }
        }
    }

    void delete(Session session) {
        client.deleteRecursive(rootOf(session));
    }

    void deleteIfUnused(Session session) {
        if (!isLive(session)) {
            delete(session);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private boolean isLive(Session session) {
        String path = ZkJobCoordinatorFactory.getJobCoordinationZkPath(new MapConfig(session.names()));
        return client.countChildren("/" + path + "/processors") > 0;
    }

    private static String rootOf(Session session) {
        return "/" + new ApplicationConfig(new MapConfig(session.names())).getGlobalAppId();
    }
}
