package org.rdmascope.source.host;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostProcess;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.host.HostSnapshot.Cm;
import org.rdmascope.source.host.HostSnapshot.HexNumber;
import org.rdmascope.source.host.HostSnapshot.QueuePair;
import org.rdmascope.source.host.HostSnapshot.Region;

/** One reading of a host's queue pairs and memory regions from {@code rdma}. What fails becomes a {@link #lacks lack}. */
public final class HostResources {
    /** The keys of all of rdma's lists. Which of them a row has depends on the list, the driver and the privileges. */
    record Row(
            @Nullable String ifname,
            @Nullable Integer port,
            @Nullable String netdev,
            @Nullable Integer lqpn,
            @Nullable Integer rqpn,
            @Nullable String type,
            @Nullable String state,
            @JsonProperty("sq-psn") @Nullable Integer sendPsn,
            @JsonProperty("rq-psn") @Nullable Integer receivePsn,
            @Nullable Integer pdn,
            @Nullable Integer pid,
            @Nullable String comm,
            @JsonProperty("src-addr") @Nullable String source,
            @JsonProperty("dst-addr") @Nullable String destination,
            @Nullable HexNumber rkey,
            @Nullable HexNumber iova,
            @Nullable BigInteger mrlen) {
        HostProcess process() {
            boolean isKernel = pid == null || pid == 0;
            String name = comm == null || comm.isEmpty() ? null : comm;
            if (isKernel && name != null && name.startsWith("[") && name.endsWith("]")) {
                name = name.substring(1, name.length() - 1);
            }
            return new HostProcess(name, isKernel ? null : pid);
        }
    }

    private record QpName(@Nullable String device, @Nullable Integer number) {}

    private record Socket(Address address, int port) {
        /** Null for what is no IP address and port, such as an InfiniBand service's. */
        static @Nullable Socket parse(@Nullable String text) {
            int colon = text == null ? -1 : text.lastIndexOf(':');
            if (text == null || colon < 0) {
                return null;
            }
            try {
                return new Socket(
                        AddressText.parse(text.substring(0, colon).replaceAll("^\\[|]$", "")),
                        Integer.parseInt(text.substring(colon + 1)));
            } catch (IllegalArgumentException e) {
                return null;
            }
        }
    }

    private final List<String> lacks = new ArrayList<>();
    private @Nullable List<QueuePair> queuePairs;
    private @Nullable List<Region> regions;

    public HostResources(RdmaTool rdma) {
        try {
            queuePairs = readQueuePairs(rdma);
        } catch (CaptureException e) {
            lacks.add("the owners of queue pairs and keys: " + e.getMessage());
            return;
        }
        try {
            regions = readRegions(rdma);
        } catch (CaptureException e) {
            lacks.add("memory regions: " + e.getMessage());
        }
    }

    /** The network interface of a port, for the drivers that do not put it into sysfs. */
    public static @Nullable String netdev(RdmaTool rdma, String device, int port) {
        try {
            return rdma.rows(Row.class, "link", "show", "-d").stream()
                    .filter(row -> device.equals(row.ifname()) && Objects.equals(row.port(), port))
                    .findFirst()
                    .map(Row::netdev)
                    .orElse(null);
        } catch (CaptureException e) {
            return null;
        }
    }

    private List<QueuePair> readQueuePairs(RdmaTool rdma) throws CaptureException {
        List<Row> rows = rdma.rows(Row.class, "resource", "show", "qp", "-dd");
        Map<QpName, Row> ids = new HashMap<>();
        Set<Integer> listening = new HashSet<>();
        for (Row id : connectionIds(rdma)) {
            Socket local = Socket.parse(id.source());
            if (local != null && "LISTEN".equals(id.state())) {
                listening.add(local.port());
            } else {
                ids.put(new QpName(id.ifname(), id.lqpn()), id);
            }
        }
        List<QueuePair> all = new ArrayList<>();
        for (Row row : rows) {
            if (row.ifname() != null && row.lqpn() != null) {
                // A kernel module's queue pair is listed under rdma_cm, which made it; its id names the module.
                Row id = ids.get(new QpName(row.ifname(), row.lqpn()));
                all.add(new QueuePair(
                        row.ifname(),
                        Objects.requireNonNullElse(row.port(), 0),
                        row.lqpn(),
                        Objects.equals(row.rqpn(), 0) ? null : row.rqpn(),
                        Objects.requireNonNullElse(row.type(), "unknown"),
                        Objects.requireNonNullElse(row.state(), "unknown"),
                        row.sendPsn(),
                        row.receivePsn(),
                        row.pdn(),
                        (id != null && row.process().pid() == null ? id : row).process(),
                        id == null ? null : cm(id, listening)));
            }
        }
        if (all.stream().anyMatch(qp -> qp.process().name() == null)) {
            lacks.add("the names of other users' processes: run as root to see them");
        }
        return first(all, HostSnapshot.MAX_QUEUE_PAIRS, "queue pairs");
    }

    private List<Row> connectionIds(RdmaTool rdma) {
        try {
            return rdma.rows(Row.class, "resource", "show", "cm_id");
        } catch (CaptureException e) {
            lacks.add("the addresses and ports of connections: " + e.getMessage());
            return List.of();
        }
    }

    private static @Nullable Cm cm(Row id, Set<Integer> listening) {
        Socket local = Socket.parse(id.source());
        Socket remote = Socket.parse(id.destination());
        return local == null || remote == null || remote.port() == 0
                ? null
                : new Cm(
                        local.address(),
                        local.port(),
                        remote.address(),
                        remote.port(),
                        listening.contains(local.port()));
    }

    /** Those without a remote key, and the empty ones that a kernel module keeps in stock, say nothing of the wire. */
    private List<Region> readRegions(RdmaTool rdma) throws CaptureException {
        List<Row> rows = rdma.rows(Row.class, "resource", "show", "mr", "-dd");
        if (!rows.isEmpty() && rows.stream().allMatch(row -> row.rkey() == null)) {
            throw new CaptureException("Linux shows their keys only with CAP_NET_ADMIN");
        }
        List<Region> all = new ArrayList<>();
        for (Row row : rows) {
            HexNumber key = row.rkey();
            long length = row.mrlen() == null ? 0 : row.mrlen().longValue();
            if (row.ifname() != null && key != null && key.value() != 0 && length > 0) {
                all.add(new Region(row.ifname(), key, length, row.iova(), row.pdn(), row.process()));
            }
        }
        return first(all, HostSnapshot.MAX_REGIONS, "memory regions");
    }

    private <T> List<T> first(List<T> all, int most, String what) {
        if (all.size() > most) {
            lacks.add(what + " beyond the first " + most);
        }
        return all.subList(0, Math.min(most, all.size()));
    }

    public @Nullable List<QueuePair> queuePairs() {
        return queuePairs;
    }

    public @Nullable List<Region> regions() {
        return regions;
    }

    /** Each names what is missing, and after a colon why. */
    public List<String> lacks() {
        return lacks;
    }
}
