package org.rdmascope.protocol.nvme;

import java.util.Arrays;
import java.util.Set;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.protocol.spi.Exchange;
import org.rdmascope.protocol.spi.Protocol;
import org.rdmascope.protocol.spi.Session;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.wire.gen.Codes.NvmeDescriptorSubtype;
import org.rdmascope.wire.gen.Codes.NvmeDescriptorType;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Nvme;

/** NVMe over Fabrics on RDMA. Each queue is a connection of its own. */
public final class NvmeProtocol implements Protocol {
    static final int COMMAND_SIZE = 64;
    static final int DESCRIPTOR_OFFSET = Headers.NVME_COMMAND.size() + Headers.NVME_METADATA.size();

    /** The last byte of a descriptor: its type and subtype. */
    static final int KEYED = NvmeDescriptorType.KEYED_DATA_BLOCK << 4;

    static final int KEYED_TO_INVALIDATE = KEYED | NvmeDescriptorSubtype.INVALIDATE_THE_KEY;
    static final int DATA_IN_CAPSULE = NvmeDescriptorType.DATA_BLOCK << 4 | NvmeDescriptorSubtype.OFFSET;
    static final int SEGMENT_IN_CAPSULE = NvmeDescriptorType.SEGMENT << 4 | NvmeDescriptorSubtype.OFFSET;
    static final int LAST_SEGMENT_IN_CAPSULE = NvmeDescriptorType.LAST_SEGMENT << 4 | NvmeDescriptorSubtype.OFFSET;

    private static final int PORT = 4420;
    private static final int FUSE_BITS = 0x03;
    private static final int USES_DESCRIPTORS = 0x40;
    private static final int USES_METADATA_DESCRIPTOR = 0x80;

    @Override
    public String name() {
        return "nvme";
    }

    @Override
    public String title() {
        return "NVMe-oF";
    }

    /** On its own port a faulty request counts too, so that its rejection reads in words. */
    @Override
    public boolean claims(Connection connection, Cursor privateData) {
        Nvme.NvmeCmRequest asked = privateData.peek(Headers.NVME_CM_REQUEST);
        if (connection.passive.port == PORT) {
            return asked == null
                    ? privateData.remaining() > 0
                    : asked.hostReceiveSize() != 0 || asked.hostSendSize() != 0;
        }
        return asked != null
                && asked.format() == 0
                && asked.hostSendSize() > 0
                && asked.hostReceiveSize() == asked.hostSendSize() + 1
                && Arrays.equals(asked.reserved(), new byte[asked.reserved().length]);
    }

    @Override
    public Set<Integer> ports() {
        return Set.of(PORT);
    }

    @Override
    public Match probe(Cursor message) {
        if (message.remaining() == Headers.NVME_COMPLETION.size()) {
            return Match.FROM_TARGET_IF_PAIRED;
        }
        if (message.remaining() < COMMAND_SIZE) {
            return message.remaining() == 0 ? Match.UNSURE : Match.NO;
        }
        Nvme.NvmeCommand command = message.peek(Headers.NVME_COMMAND);
        if (command == null) {
            return Match.UNSURE;
        }
        int pointerKind = command.flags() & ~FUSE_BITS;
        if (pointerKind != USES_DESCRIPTORS && pointerKind != USES_METADATA_DESCRIPTOR) {
            return Match.NO;
        }
        Nvme.NvmePlainDescriptor data = message.peek(Headers.NVME_PLAIN_DESCRIPTOR, DESCRIPTOR_OFFSET);
        if (data == null) {
            return Match.UNSURE;
        }
        int inCapsule = message.remaining() - COMMAND_SIZE;
        boolean fits = switch (identifier(data)) {
            case KEYED, KEYED_TO_INVALIDATE -> inCapsule == 0;
            case DATA_IN_CAPSULE, SEGMENT_IN_CAPSULE, LAST_SEGMENT_IN_CAPSULE ->
                data.offset() >= 0 && data.offset() <= inCapsule - data.length();
            default -> false;
        };
        return fits ? Match.FROM_INITIATOR : Match.NO;
    }

    static int identifier(Nvme.NvmePlainDescriptor descriptor) {
        return (int) (descriptor.descriptorType() << 4 | descriptor.subtype());
    }

    @Override
    public long tag(Cursor message) {
        if (message.remaining() == Headers.NVME_COMPLETION.size()) {
            Nvme.NvmeCompletion completion = message.peek(Headers.NVME_COMPLETION);
            return completion == null ? Command.NONE : completion.commandId();
        }
        Nvme.NvmeCommand command = message.peek(Headers.NVME_COMMAND);
        return command == null ? Command.NONE : command.commandId();
    }

    @Override
    public Session open(Exchange exchange) {
        return new NvmeSession(exchange);
    }

    @Override
    public boolean isOpening(Cursor message) {
        Nvme.NvmeCommand command = message.peek(Headers.NVME_COMMAND);
        return command != null && command.opcode() == NvmeOperations.FABRICS_OPCODE;
    }
}
