package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Codes;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Sflow;

/** Steps through the flow samples and drop notifications of an sFlow version 5 datagram. Each holds the first bytes of one packet. */
final class SflowDecoder {
    static final int PORT = 6343;
    private static final int VERSION = 5;

    /** The formats of a flow sample's interfaces, which its compact form packs above the value. */
    private static final int ONE_PORT = 0;

    private static final int DISCARDED = 1;
    private static final int FORMAT_SHIFT = 30;
    private static final long VALUE_MASK = (1L << FORMAT_SHIFT) - 1;

    private final Cursor packet;
    private final Cursor datagram = new Cursor();
    private final Cursor sample = new Cursor();
    private boolean open;
    private long samplesLeft;
    private Address agent = Address.NONE;
    private long source;
    private long rate;
    private int wireLength;
    private boolean isNotification;
    private Discard.@Nullable Report discard;

    /** @param packet the cursor of the other decoders, which is pointed at each sampled packet in turn */
    SflowDecoder(Cursor packet) {
        this.packet = packet;
    }

    boolean isOpen() {
        return open;
    }

    void close() {
        open = false;
    }

    /** Reads the datagram's header. A sample of another datagram is only data. */
    Layer datagram() {
        Sflow.SflowStart start = packet.peek(Headers.SFLOW_START);
        if (open || start == null || start.version() != VERSION) {
            return Layer.DATA;
        }
        packet.enter(Headers.SFLOW_START);
        agent = Address.NONE;
        if (start.agentType() == Codes.SflowAddressType.IPV4) {
            Sflow.SflowAgentV4 address = packet.read(Headers.SFLOW_AGENT_V4);
            agent = address == null ? agent : Address.ipv4(address.address());
        } else if (start.agentType() == Codes.SflowAddressType.IPV6) {
            Sflow.SflowAgentV6 address = packet.read(Headers.SFLOW_AGENT_V6);
            agent = address == null ? agent : new Address(address.addressHigh(), address.addressLow());
        }
        Sflow.SflowDatagram header = packet.read(Headers.SFLOW_DATAGRAM);
        if (header != null) {
            open = true;
            samplesLeft = header.numSamples();
            datagram.reset(packet.rest(), packet.dissection());
        }
        return Layer.END;
    }

    /** The first layer of the next sampled packet, or null after the last. Counters and other samples are skipped. */
    @Nullable
    Layer nextSample() {
        while (samplesLeft-- > 0) {
            Sflow.SflowSample head = datagram.read(Headers.SFLOW_SAMPLE);
            if (head == null) {
                return null;
            }
            sample.reset(datagram.take(size(head.lenSample())), datagram.dissection());
            Layer first = head.enterprise() == 0 ? sampledPacket(readFlowSample((int) head.format())) : null;
            if (first != null) {
                return first;
            }
        }
        return null;
    }

    /** Returns how many records follow. */
    private long readFlowSample(int format) {
        isNotification = format == Codes.SflowSampleType.DISCARDED_PACKET;
        discard = null;
        Sflow.SflowFlowSample flow =
                format == Codes.SflowSampleType.FLOW ? sample.read(Headers.SFLOW_FLOW_SAMPLE) : null;
        if (flow != null) {
            noteFate(
                    flow.inputInterface() >> FORMAT_SHIFT,
                    flow.inputInterface() & VALUE_MASK,
                    flow.outputInterface() >> FORMAT_SHIFT,
                    flow.outputInterface() & VALUE_MASK);
            return noteSampler(flow.sourceIndex(), flow.samplingRate(), flow.numRecords());
        }
        Sflow.SflowExpandedFlowSample expanded =
                format == Codes.SflowSampleType.EXPANDED_FLOW ? sample.read(Headers.SFLOW_EXPANDED_FLOW_SAMPLE) : null;
        if (expanded != null) {
            noteFate(
                    expanded.inputInterfaceFormat(),
                    expanded.inputInterfaceValue(),
                    expanded.outputInterfaceFormat(),
                    expanded.outputInterfaceValue());
            return noteSampler(expanded.sourceIndex(), expanded.samplingRate(), expanded.numRecords());
        }
        Sflow.SflowDiscard dropped = isNotification ? sample.read(Headers.SFLOW_DISCARD) : null;
        if (dropped != null) {
            discard = new Discard.Report(agent, dropped.inputInterface(), dropped.outputInterface(), dropped.reason());
            return noteSampler(dropped.sourceIndex(), 1, dropped.numRecords());
        }
        return 0;
    }

    /** An ordinary sample may be of a packet that was then dropped, and has the reason in place of its output port. */
    private void noteFate(long inputFormat, long input, long outputFormat, long output) {
        if (outputFormat == DISCARDED) {
            discard = new Discard.Report(agent, inputFormat == ONE_PORT ? input : 0, 0, output);
        }
    }

    private long noteSampler(long index, long samplingRate, long records) {
        source = index;
        rate = samplingRate;
        return records;
    }

    private @Nullable Layer sampledPacket(long records) {
        for (long i = 0; i < records; i++) {
            Sflow.SflowRecord record = sample.read(Headers.SFLOW_RECORD);
            if (record == null) {
                return null;
            }
            if (record.enterprise() == 0 && record.format() == Codes.SflowRecordType.RAW_PACKET_HEADER) {
                return rawHeader();
            }
            sample.take(size(record.lenRecord()));
        }
        return null;
    }

    private @Nullable Layer rawHeader() {
        Sflow.SflowRawHeader raw = sample.read(Headers.SFLOW_RAW_HEADER);
        if (raw == null) {
            return null;
        }
        Payload bytes = sample.take(size(raw.lenHeader()));
        wireLength = Math.max(bytes.length(), size(raw.lenFrame() - raw.lenStripped()));
        packet.reset(
                new Payload(
                        bytes.bytes(),
                        bytes.offset(),
                        bytes.captured(),
                        wireLength,
                        bytes.frame(),
                        bytes.frameStart(),
                        null),
                sample.dissection());
        return switch ((int) raw.protocol()) {
            case Codes.SflowHeaderProtocol.ETHERNET -> Layer.ETHERNET;
            case Codes.SflowHeaderProtocol.IPV4 -> Layer.IPV4;
            case Codes.SflowHeaderProtocol.IPV6 -> Layer.IPV6;
            default -> Layer.DATA;
        };
    }

    /** What the last sample stands for, given the packet in it: that packet, its discard, or one chained to the other. */
    @Nullable
    Packet meaningOf(Packet sampled) {
        sampled.wireLength = wireLength;
        sampled.samplingRate = Math.max(1, size(rate));
        sampled.sampler = new Sampler(agent, source);
        Discard dropped = discard != null && (sampled instanceof IbPacket || sampled instanceof TcpSegment)
                ? new Discard(discard, sampled)
                : null;
        // A notification is no sample of the traffic, and would skew the flows' estimates.
        if (isNotification) {
            return dropped;
        }
        sampled.nextSample = dropped;
        return sampled;
    }

    private static int size(long field) {
        return (int) Math.max(0, Math.min(field, Integer.MAX_VALUE));
    }
}
