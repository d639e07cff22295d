package org.rdmascope.model;

/** A transport, with the traits by which everything above the trackers tells one from another. */
public enum Transport {
    INFINIBAND("InfiniBand", Delivery.PACKETS),
    ROCEV1("RoCEv1", Delivery.PACKETS),
    ROCEV2("RoCEv2", Delivery.PACKETS),
    IWARP("iWARP", Delivery.STREAM);

    /** How data is numbered, acknowledged and sent again. */
    public enum Delivery {
        /** Each response names its request, and a packet with a bad CRC is dropped and sent again. */
        PACKETS("PSN", "packets", "packet"),
        /** An acknowledgment says only that bytes arrived, responses are matched by their order, and a bad CRC is fatal. */
        STREAM("TCP sequence number", "TCP bytes", "TCP segment");

        private final String sequenceName;
        private final String sequenceUnit;
        private final String packetName;

        Delivery(String sequenceName, String sequenceUnit, String packetName) {
            this.sequenceName = sequenceName;
            this.sequenceUnit = sequenceUnit;
            this.packetName = packetName;
        }

        public String sequenceName() {
            return sequenceName;
        }

        /** What a sequence number counts, in the plural. */
        public String sequenceUnit() {
            return sequenceUnit;
        }

        public String packetName() {
            return packetName;
        }
    }

    private final String title;
    private final Delivery delivery;

    Transport(String title, Delivery delivery) {
        this.title = title;
        this.delivery = delivery;
    }

    public String title() {
        return title;
    }

    public Delivery delivery() {
        return delivery;
    }

    public boolean isByteStream() {
        return delivery == Delivery.STREAM;
    }

    /** Whether packets name queue pairs and a service, as against only ports. */
    public boolean namesQueuePairs() {
        return delivery == Delivery.PACKETS;
    }

    /** Whether a receiver answers congestion marks with CNPs. TCP answers them by itself. */
    public boolean hasCnps() {
        return delivery == Delivery.PACKETS;
    }

    /** Whether a mark with no CNP is a fault. InfiniBand may answer with the BECN bit alone. */
    public boolean requiresCnps() {
        return this == ROCEV2;
    }

    /** Whether the set-up always carries ORD and IRD, so that no upper protocol needs to. */
    public boolean alwaysNegotiatesDepths() {
        return delivery == Delivery.PACKETS;
    }

    /** Whether frames cross Ethernet links, with their MTU, VLANs and pauses. */
    public boolean isOnEthernet() {
        return this != INFINIBAND;
    }

    public int immediateBytes() {
        return isByteStream() ? Long.BYTES : Integer.BYTES;
    }

    /** What the program sees when its requests are never answered. */
    public String errorOnSilence() {
        return isByteStream()
                ? "work that does not complete until the connection ends, then IBV_WC_WR_FLUSH_ERR"
                : "IBV_WC_RETRY_EXC_ERR once its retries ran out";
    }

    /** Whether a packet with this much payload may be too large for a link of 1500 bytes, or for a tunnel over one. */
    public boolean mayExceedMtu(long payload) {
        return payload > (isByteStream() ? 1200 : 1024);
    }
}
