package org.rdmascope.packet.decode;

import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.packet.dissection.Payload;
import org.rdmascope.wire.gen.Codes;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Sflow;

/** Steps through the flow samples of an sFlow version 5 datagram. Each holds the first bytes of one packet. */
final class SflowDecoder {
    static final int PORT = 6343;
    private static final int VERSION = 5;

    private final Cursor packet;
    private final Cursor datagram = new Cursor();
    private final Cursor sample = new Cursor();
    private boolean open;
    private long samplesLeft;
    private Address agent = Address.NONE;
    private long source;
    private long rate;
    private int wireLength;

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
        if (format == Codes.SflowSampleType.FLOW) {
            Sflow.SflowFlowSample flow = sample.read(Headers.SFLOW_FLOW_SAMPLE);
            return flow == null ? 0 : noteSampler(flow.sourceIndex(), flow.samplingRate(), flow.numRecords());
        }
        if (format == Codes.SflowSampleType.EXPANDED_FLOW) {
            Sflow.SflowExpandedFlowSample flow = sample.read(Headers.SFLOW_EXPANDED_FLOW_SAMPLE);
            return flow == null ? 0 : noteSampler(flow.sourceIndex(), flow.samplingRate(), flow.numRecords());
        }
        return 0;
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

    /** Of the packet in the last sample. */
    int wireLength() {
        return wireLength;
    }

    int samplingRate() {
        return Math.max(1, size(rate));
    }

    Sampler sampler() {
        return new Sampler(agent, source);
    }

    private static int size(long field) {
        return (int) Math.max(0, Math.min(field, Integer.MAX_VALUE));
    }
}
