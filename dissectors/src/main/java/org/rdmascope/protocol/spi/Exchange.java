package org.rdmascope.protocol.spi;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.CommandPurpose;
import org.rdmascope.model.CommandStatus;
import org.rdmascope.model.Fact;
import org.rdmascope.model.Side;
import org.rdmascope.packet.dissection.FrameNotes;
import org.rdmascope.transport.budget.Budget;
import org.rdmascope.transport.event.Breached;
import org.rdmascope.transport.event.Connection;
import org.rdmascope.transport.event.Operation;

/** What a {@link Session} reports, in terms that are the same for every upper protocol. */
public interface Exchange {
    Connection connection();

    /** The side that sends the commands. */
    Side initiator();

    /** For bytes other than the message in hand, such as the data of a READ. */
    FrameNotes notes();

    /** Something that the two sides said or agreed, for the report. A later value replaces an earlier one. Never a secret. */
    void fact(Fact.Topic topic, String name, String value);

    /** Read depths from the upper protocol's own set-up; they count only where the transport's carries none. */
    void depths(Side side, int ird, int ord);

    /** Whether the set-up allows Send with Invalidate; {@code frame} is the one that says so. */
    void remoteInvalidation(boolean allowed, long frame);

    /** A command that {@code send} carries. The tag is whatever its completion will repeat. */
    Command begin(Operation send, long tag, String name);

    /** A request that is followed like a command and is none to the user: a login step, a ping, task management. */
    Command beginHousekeeping(Operation send, long tag, String name, CommandPurpose purpose);

    /** A further Send that carries a part of the command, its data or its completion. */
    void continued(Command command, Operation send);

    /** The open command with this tag that {@code sender} sent. */
    @Nullable
    Command find(Side sender, long tag);

    /** The open command that advertised the buffer that this READ or WRITE falls in. */
    @Nullable
    Command commandOf(Operation access);

    /** The command's sender offers its memory to the peer. */
    void advertise(Command command, Buffer buffer);

    /** Completes the peer's open command with this tag. That there is none is reported, if the capture is complete. */
    default void complete(long tag, Operation response, CommandStatus status) {
        complete(tag, response, response.invalidates, status);
    }

    /** For a Send with several completions. {@code invalidated} is a key that must be this command's own, or none. */
    void complete(long tag, Operation response, long invalidated, CommandStatus status);

    /** The command is answered only when something happens, so it has no latency and adds nothing to the load. */
    void awaitsEvent(Command command);

    /** How many commands of this side are open. */
    int outstanding(Side sender);

    /** Keeps the first {@code limit} bytes that RDMA moves through these buffers, in {@link Command#contents}. */
    void collect(Command command, List<Buffer> buffers, int limit);

    /** This side sent something that cannot be read, such as an encrypted message, and that may advertise any key. */
    void opaque(Side sender);

    /** What a session must charge for any bytes that it keeps. */
    Budget heldBytes();

    /** {@code request} asks to abort those of its sender's open commands that fit. */
    void abort(Command request, Predicate<Command> fits);

    /** The peer has carried that request out, so its commands will get no completion. */
    void aborted(Command request, Operation response);

    SessionLog log();

    /** Reports the message if {@code bytes} is more than the limit. Null stands for a limit that was not captured. */
    default void checkLength(Operation message, String what, long bytes, @Nullable Limit limit) {
        if (limit != null && bytes > limit.bytes()) {
            report(new Violation.TooLong(message, what, bytes, limit));
        }
    }

    void report(Violation violation);

    void report(Breached breach);

    /** The command breaks a rule, so a failure status for it is the answer to that. */
    default void report(Command command, Breached breach) {
        command.breaksRule = true;
        report(breach.refusedIf(() -> command.status != null && !command.status.succeeded()));
    }

    void report(Anomaly anomaly);
}
