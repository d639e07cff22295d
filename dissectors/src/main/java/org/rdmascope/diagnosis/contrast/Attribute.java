package org.rdmascope.diagnosis.contrast;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.model.OperationKind;
import org.rdmascope.model.Setup;
import org.rdmascope.model.SetupMessage;
import org.rdmascope.model.Value;
import org.rdmascope.packet.decode.Packet;
import org.rdmascope.protocol.spi.Command;
import org.rdmascope.text.Hex;
import org.rdmascope.transport.event.Offer;
import org.rdmascope.transport.event.Operation;

/**
 * Something that the wire shows of a trial. Its phrase goes on after "they are". Of several that describe the failures
 * equally well, the first is said.
 */
enum Attribute {
    SENDER(Sort.IDENTITY, Lead.HOST, "from {host}", trial -> new Value.Host(trial.sender().address, null)),
    RECEIVER(Sort.IDENTITY, Lead.HOST, "to {host}", trial -> new Value.Host(trial.receiver().address, null)),
    /** Either end; see {@link #valuesOf}. */
    HOST(Sort.IDENTITY, Lead.HOST, "to or from {host}", trial -> null),
    TRANSPORT(
            Sort.LABEL,
            Lead.CLASS,
            "on {transport}",
            trial -> text(Objects.requireNonNullElse(trial.sender().transport, trial.connection().transport)
                    .title())),
    ADDRESS_KIND(Sort.LABEL, Lead.CLASS, "between {address_kind}", trial -> text(kindOf(trial.receiver().address))),
    VLAN(
            Sort.LABEL,
            Lead.CLASS,
            "on {vlan}",
            trial -> trial.labels().destinationMac() == 0
                    ? null
                    : text(
                            trial.labels().vlan() == Packet.ABSENT
                                    ? "no VLAN"
                                    : "VLAN " + trial.labels().vlan())),
    PRIORITY(
            Sort.LABEL,
            Lead.CLASS,
            "of VLAN priority {priority}",
            trial -> plain(trial.labels().vlanPriority())),
    DSCP(
            Sort.LABEL,
            Lead.CLASS,
            "marked with DSCP {dscp}",
            trial -> plain(trial.labels().dscp())),
    ECN(
            Sort.LABEL,
            Lead.CLASS,
            "{ecn}",
            trial -> trial.kind() == Trial.Kind.SET_UP || trial.sender().dscps == 0
                    ? null
                    : text(trial.sender().isEcnCapable ? "ECN-capable" : "not ECN-capable")),
    PARTITION(
            Sort.LABEL,
            Lead.CLASS,
            "sent with P_Key {p_key}",
            trial -> trial.labels().partitionKey() == Packet.ABSENT
                    ? null
                    : text(Hex.partitionKey(trial.labels().partitionKey()))),
    HOP_LIMIT(
            Sort.CHOICE,
            Lead.PATH,
            "sent with TTL {ttl}",
            trial -> plain(trial.labels().hopLimit())),
    SENDERS_SUBNET(
            Sort.IDENTITY,
            Lead.PATH,
            "from {subnet}",
            trial -> text(trial.sender().address.subnet())),
    RECEIVERS_SUBNET(
            Sort.IDENTITY,
            Lead.PATH,
            "to {subnet}",
            trial -> text(trial.receiver().address.subnet())),
    SOURCE_MAC(
            Sort.IDENTITY,
            Lead.PATH,
            "sent from MAC address {mac}",
            trial -> mac(trial.labels().sourceMac())),
    NEXT_HOP(
            Sort.IDENTITY,
            Lead.PATH,
            "sent to MAC address {mac}",
            trial -> mac(trial.labels().destinationMac())),
    SERVICE(
            Sort.CHOICE,
            Lead.TERMS,
            "of the service {service}",
            trial -> text(trial.connection().service.name())),
    LISTENER(
            Sort.IDENTITY,
            Lead.TERMS,
            "to port {port}",
            trial -> trial.connection().setup == Setup.INFERRED ? null : plain(trial.connection().passive.port)),
    MTU(
            Sort.CHOICE,
            Lead.SIZE,
            "set up with a path MTU of {mtu}",
            terms(SetupMessage.CmRequest.class, terms -> plain(terms.mtu()))),
    ACK_TIMEOUT(
            Sort.CHOICE,
            Lead.TERMS,
            "set up with ACK time-out code {code}",
            terms(SetupMessage.CmRequest.class, terms -> plain(terms.ackTimeoutCode()))),
    RETRIES(
            Sort.CHOICE,
            Lead.TERMS,
            "set up with a retry count of {retries}",
            terms(SetupMessage.CmRequest.class, terms -> plain(terms.retries()))),
    MPA(
            Sort.CHOICE,
            Lead.TERMS,
            "set up with {mpa}",
            terms(
                    SetupMessage.Mpa.class,
                    terms -> text("MPA revision " + terms.revision() + (terms.crc() ? ", CRCs" : ", no CRCs")
                            + (terms.markers() ? " and markers" : " and no markers")))),
    ORD(Sort.CHOICE, Lead.TERMS, "set up with ORD {ord}", offer(offer -> plain(offer.ord()))),
    IRD(Sort.CHOICE, Lead.TERMS, "set up with IRD {ird}", offer(offer -> plain(offer.ird()))),
    CONNECTION(Sort.IDENTITY, Lead.CONNECTION, "on connection {connection}", trial -> plain(trial.connection().id)),
    SOURCE_PORT(
            Sort.IDENTITY,
            Lead.PATH,
            "sent from port {source_port}",
            trial -> plain(trial.labels().sourcePort())),
    QUEUE_PAIR(Sort.RANGE, Lead.COUNT, "to QP numbers of {qp}", trial -> quantity(trial.receiver().qp, Value.Unit.QP)),
    PACKET_SIZE(
            Sort.RANGE,
            Lead.SIZE,
            "of {size}",
            trial -> trial.packetSize() == 0 ? null : quantity(trial.packetSize(), Value.Unit.BYTES)),

    OPERATION(
            Sort.CHOICE,
            Lead.MECHANISM,
            "of the kind {operation}",
            request(request -> text(request.kind.word().toUpperCase(Locale.ROOT)))),
    IMMEDIATE(
            Sort.CHOICE,
            Lead.MECHANISM,
            "{immediate} immediate data",
            request(request -> text(request.hasImmediate ? "with" : "without"))),
    INVALIDATION(
            Sort.CHOICE,
            Lead.MECHANISM,
            "{invalidation} a key to invalidate",
            request(request -> request.kind != OperationKind.SEND
                    ? null
                    : text(request.invalidates != Operation.NONE ? "with" : "without"))),
    EMPTINESS(
            Sort.CHOICE,
            Lead.MECHANISM,
            "{emptiness}",
            request(request ->
                    request.length == Operation.NONE ? null : text(request.length == 0 ? "empty" : "not empty"))),
    KEY(Sort.IDENTITY, Lead.MEMORY, "for key {key}", request(request -> quantity(request.key, Value.Unit.KEY))),
    LENGTH(Sort.RANGE, Lead.SIZE, "of {length}", request(request -> quantity(request.length, Value.Unit.BYTES))),
    PADDING(
            Sort.IDENTITY,
            Lead.MECHANISM,
            "of a length that {padding} a multiple of 4",
            request(request -> request.length <= 0 ? null : text(request.length % 4 == 0 ? "is" : "is not"))),
    ALIGNMENT(
            Sort.IDENTITY,
            Lead.MEMORY,
            "at an address that {alignment} a multiple of 8",
            request(request -> !request.accessesMemory() ? null : text(request.address % 8 == 0 ? "is" : "is not"))),
    ADDRESS(
            Sort.RANGE,
            Lead.MEMORY,
            "at addresses of {address}",
            request(request -> request.accessesMemory() ? quantity(request.address, Value.Unit.MEMORY_ADDRESS) : null)),
    READS_IN_FLIGHT(
            Sort.RANGE,
            Lead.COUNT,
            "sent with a count of READs in flight of {reads}",
            request(request -> request.readsInFlight == 0 ? null : plain(request.readsInFlight))),
    PLACE(
            Sort.IDENTITY,
            Lead.COUNT,
            "message {place} of their connection",
            request(request -> request.connection.isComplete() ? plain(request.place) : null)),
    PAUSE(
            Sort.RANGE,
            Lead.IDLENESS,
            "sent after a pause of {pause}",
            request(request -> request.place == 1 ? null : quantity(request.nanosAfterLast, Value.Unit.NANOS))),

    COMMAND(Sort.CHOICE, Lead.MECHANISM, "of the kind {command}", command(command -> text(command.name))),
    USER(Sort.IDENTITY, Lead.USER, "from {user}", command(command -> text(command.user))),
    UNIT(Sort.CHOICE, Lead.STORAGE, "to unit {unit}", command(command -> plain(command.unit))),
    FILE(Sort.IDENTITY, Lead.STORAGE, "for \"{file}\"", command(command -> text(command.subject))),
    HANDLE(
            Sort.IDENTITY,
            Lead.STORAGE,
            "for one file, whose handle has the digest {handle}",
            command(command -> command.handle == 0 ? null : text(Hex.key(command.handle & 0xffff_ffffL)))),
    CARRIAGE(
            Sort.CHOICE,
            Lead.MECHANISM,
            "sent with the data {carriage}",
            command(command -> !command.purpose.movesData()
                    ? null
                    : text(
                            command.buffers.isEmpty()
                                    ? "inline"
                                    : command.immediateBytes > 0 ? "partly inline" : "in a buffer for RDMA"))),
    REMOTE_INVALIDATION(
            Sort.CHOICE,
            Lead.MECHANISM,
            "{invalidation} a request for remote invalidation",
            command(command ->
                    command.buffers.isEmpty() ? null : text(command.asksForInvalidation ? "with" : "without"))),
    COMMAND_LENGTH(
            Sort.RANGE, Lead.SIZE, "of {length}", command(command -> quantity(command.length, Value.Unit.BYTES))),
    BUFFERS(
            Sort.RANGE,
            Lead.MECHANISM,
            "sent with a count of buffers of {buffers}",
            command(command -> command.buffers.isEmpty() ? null : plain(command.buffers.size()))),
    BLOCK(
            Sort.POSITION,
            Lead.STORAGE,
            "at LBA {lba}",
            command(command -> command.unit == Command.NONE ? null : plain(command.offset))),
    OFFSET(
            Sort.POSITION,
            Lead.STORAGE,
            "at offset {offset}",
            command(command -> command.unit == Command.NONE ? plain(command.offset) : null));

    /** How much it takes for a difference in it to be worth saying. */
    enum Sort {
        /** Trials differ in it all the time, so only more than chance counts. */
        IDENTITY,
        /** The same, for a number, which bounds describe. */
        RANGE,
        /** The same, for a place in a store, which may also be striped. */
        POSITION,
        /** Like trials agree in it, so any clean difference counts, unless the same choice had worked before. */
        CHOICE,
        /** The same, and the network may begin to treat it differently at any time. */
        LABEL
    }

    private interface Reading {
        @Nullable
        Value of(Trial trial);
    }

    private record OfCommand(Function<Command, @Nullable Value> value) implements Reading {
        @Override
        public @Nullable Value of(Trial trial) {
            return trial.command() == null ? null : value.apply(trial.command());
        }
    }

    final Sort sort;
    final Lead lead;
    final String phrase;

    @SuppressWarnings("ImmutableEnumChecker") // A function of its argument alone.
    private final Reading reading;

    Attribute(Sort sort, Lead lead, String phrase, Reading reading) {
        this.sort = sort;
        this.lead = lead;
        this.phrase = phrase;
        this.reading = reading;
    }

    /** Empty where it does not apply, or the capture does not show it. */
    List<Value> valuesOf(Case trial) {
        if (this == HOST) {
            return Stream.of(SENDER, RECEIVER)
                    .flatMap(end -> end.valuesOf(trial).stream())
                    .distinct()
                    .toList();
        }
        Value value = valueOf(trial);
        return value == null ? List.of() : List.of(value);
    }

    @Nullable
    Value valueOf(Case known) {
        return known instanceof Trial trial ? reading.of(trial) : ((Specimen) known).valueOf(this);
    }

    /** Whether it can differ between two commands that take the same path. */
    boolean isOfCommand() {
        return reading instanceof OfCommand;
    }

    private static Reading request(Function<Operation, @Nullable Value> value) {
        return trial -> trial.operation() == null ? null : value.apply(trial.operation());
    }

    private static Reading command(Function<Command, @Nullable Value> value) {
        return new OfCommand(value);
    }

    private static Reading offer(Function<Offer, @Nullable Value> value) {
        return trial -> trial.connection().active.offer == null ? null : value.apply(trial.connection().active.offer);
    }

    private static <T extends SetupMessage.Terms> Reading terms(Class<T> kind, Function<T, @Nullable Value> value) {
        return offer(offer -> kind.isInstance(offer.terms()) ? value.apply(kind.cast(offer.terms())) : null);
    }

    private static String kindOf(Address address) {
        return address.isLid()
                ? "LIDs"
                : address.isIpv4()
                        ? "IPv4 addresses"
                        : address.isLinkLocal() ? "link-local addresses" : "IPv6 addresses";
    }

    private static @Nullable Value text(@Nullable String words) {
        return words == null ? null : new Value.Text(words);
    }

    private static @Nullable Value plain(long number) {
        return quantity(number, Value.Unit.PLAIN);
    }

    private static @Nullable Value mac(long mac) {
        return mac == 0 ? null : quantity(mac, Value.Unit.MAC);
    }

    private static @Nullable Value quantity(long number, Value.Unit unit) {
        return number < 0 ? null : new Value.Quantity(number, unit);
    }
}
