package org.rdmascope.source.host;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.HostProcess;

/**
 * A host's RDMA ports and resources at one moment. The names of these records' components are the keys of its JSON.
 *
 * @param timeNs when the counters were read, in nanoseconds since 1970; the resources were read just after
 * @param capture null unless a live capture took the snapshot
 * @param queuePairs null if they could not be read, which is not to say that there are none; likewise {@code regions}
 * @param lacks what could not be read and why, for the user
 */
public record HostSnapshot(
        String host,
        long timeNs,
        @Nullable Capture capture,
        List<Port> ports,
        @Nullable List<QueuePair> queuePairs,
        @Nullable List<Region> regions,
        List<String> lacks) {
    public static final int MAX_QUEUE_PAIRS = 16_384;
    public static final int MAX_REGIONS = 32_768;

    public HostSnapshot {
        requireNonNull(host);
        ports = List.copyOf(ports);
        queuePairs = queuePairs == null ? null : List.copyOf(queuePairs);
        regions = regions == null ? null : List.copyOf(regions);
        lacks = List.copyOf(lacks);
    }

    /** Whether the host has no RDMA at all. */
    public boolean knowsNothing() {
        return ports.isEmpty() && (queuePairs == null || queuePairs.isEmpty());
    }

    /**
     * The live capture that a snapshot belongs to.
     *
     * @param running whether packets were being captured when the counters were read
     * @param filter the capture filter; empty if there is none
     */
    public record Capture(boolean running, String filter) {
        public Capture {
            requireNonNull(filter);
        }
    }

    /** What a live capture has to do with a port. */
    public enum Sight {
        /** Its RDMA traffic is captured. */
        @JsonProperty("captured")
        CAPTURED,
        /** Its network interface is captured, which its RDMA traffic bypasses. */
        @JsonProperty("bypassed")
        BYPASSED
    }

    /**
     * One port of an RDMA device.
     *
     * @param addresses its GIDs, which on RoCE are its IP addresses, and its LIDs
     * @param counters the files of its {@code hw_counters} and {@code counters} in sysfs
     */
    public record Port(
            String device,
            int port,
            String driver,
            String linkLayer,
            String state,
            @Nullable String netdev,
            @Nullable Sight sight,
            List<Address> addresses,
            Map<String, Long> counters) {
        public Port {
            requireNonNull(device);
            requireNonNull(driver);
            requireNonNull(linkLayer);
            requireNonNull(state);
            addresses = List.copyOf(addresses);
            counters = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(counters)));
        }

        public String name() {
            return port == 1 ? device : device + ":" + port;
        }
    }

    /**
     * One queue pair.
     *
     * @param peerQp null where the driver does not say, as on iWARP
     * @param pd the protection domain, within which its peer may use memory keys; the kernel's are not numbered
     * @param cm null unless the RDMA connection manager made its connection
     */
    public record QueuePair(
            String device,
            int port,
            int qp,
            @Nullable Integer peerQp,
            String type,
            String state,
            @Nullable Integer sendPsn,
            @Nullable Integer receivePsn,
            @Nullable Integer pd,
            HostProcess process,
            @Nullable Cm cm) {
        public QueuePair {
            requireNonNull(device);
            requireNonNull(type);
            requireNonNull(state);
            requireNonNull(process);
        }
    }

    /**
     * The ends of a connection, as the RDMA connection manager knows them.
     *
     * @param listening whether the host listens on the local port, and so is the passive side
     */
    public record Cm(Address localAddress, int localPort, Address remoteAddress, int remotePort, boolean listening) {
        public Cm {
            requireNonNull(localAddress);
            requireNonNull(remoteAddress);
        }
    }

    /** A memory region that has a remote key. */
    public record Region(
            String device,
            HexNumber key,
            long length,
            @Nullable HexNumber address,
            @Nullable Integer pd,
            HostProcess process) {
        public Region {
            requireNonNull(device);
            requireNonNull(key);
            requireNonNull(process);
        }
    }

    /** An unsigned number that is written in hexadecimal. */
    public record HexNumber(long value) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static HexNumber parse(String text) {
            return new HexNumber(Long.parseUnsignedLong(text.startsWith("0x") ? text.substring(2) : text, 16));
        }

        @JsonValue
        String text() {
            return "0x" + HexFormat.of().toHexDigits(value, value >>> 32 == 0 ? 8 : 16);
        }
    }
}
