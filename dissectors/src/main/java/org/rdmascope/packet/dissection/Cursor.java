package org.rdmascope.packet.dissection;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rdmascope.wire.Field;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.View;
import org.rdmascope.wire.WireStream;
import org.rdmascope.wire.gen.Fields;

/**
 * Walks the headers of a payload and records each in a dissection. When one does not fit, it says whose fault that is:
 * the capture's (cut) or the sender's (malformed), and reads nothing further.
 */
public final class Cursor {
    public enum State {
        READING,
        CUT,
        MALFORMED
    }

    private static final Dissection IGNORED = new Dissection(false);

    private final WireStream stream;
    private Payload in = Payload.EMPTY;
    private Dissection out = IGNORED;
    private State state = State.READING;
    private int position;
    private int capturedEnd;
    private int end;

    public Cursor() {
        this(new WireStream());
    }

    /** The cursors of one thread may share a stream. */
    Cursor(WireStream stream) {
        this.stream = stream;
    }

    public Cursor reset(Payload payload, Dissection dissection) {
        in = payload;
        out = dissection;
        state = State.READING;
        position = payload.offset();
        capturedEnd = position + payload.captured();
        end = position + Math.min(payload.length(), Integer.MAX_VALUE - position);
        return this;
    }

    public Dissection dissection() {
        return out;
    }

    public State state() {
        return state;
    }

    /** Records the header and steps past it. False if it is not all there. */
    public boolean enter(Header<?> header) {
        int size = header.size();
        if (size > capturedEnd - position) {
            stopAt(header);
            return false;
        }
        out.addHeader(header, in, position, size);
        position += size;
        return true;
    }

    /** Like {@link #enter(Header)}; if true, the view now reads the header. */
    public boolean enter(View view) {
        view.at(in.bytes(), position);
        return enter(view.header());
    }

    private void stopAt(Header<?> header) {
        if (state != State.READING) {
            return;
        }
        if (captured() > 0) {
            out.addHeader(header, in, position, captured());
        }
        if (header.size() > remaining()) {
            malformed("too short for its " + header.label());
        } else {
            cut(header.label());
        }
    }

    /** Null if the header is not all there. */
    public <T> @Nullable T read(Header<T> header) {
        return enter(header) ? header.parse(stream.at(in.bytes(), position - header.size())) : null;
    }

    /** Like {@link #enter(View)}, but also true if the capture cut it after at least {@code needed} bytes. The rest then reads as zeros. */
    public boolean enterStart(View view, int needed) {
        int held = captured();
        int size = view.header().size();
        if (held >= size || held < needed || size > remaining()) {
            return enter(view);
        }
        view.at(Arrays.copyOf(ahead(held).toArray(), size), 0);
        enter(view.header());
        return true;
    }

    /** Parses without recording or moving. */
    public <T> @Nullable T peek(Header<T> header) {
        return peek(header, 0);
    }

    public <T> @Nullable T peek(Header<T> header, int ahead) {
        return ahead >= 0 && header.size() <= captured() - ahead
                ? header.parse(stream.at(in.bytes(), position + ahead))
                : null;
    }

    /** If true, the view now reads the header that lies so far ahead. */
    public boolean peek(View view, int ahead) {
        view.at(in.bytes(), position + ahead);
        return view.header().size() <= captured() - ahead;
    }

    public void malformed(String reason) {
        stop(State.MALFORMED, Fields._WS_MALFORMED, reason);
    }

    public void cut(String where) {
        Reassembly origin = in.origin();
        if (origin != null) {
            origin.overrun();
        }
        stop(State.CUT, Fields._WS_SHORT, where);
    }

    private void stop(State cause, Field mark, String text) {
        if (state == State.READING) {
            state = cause;
            out.addText(mark, text);
            capturedEnd = Math.min(capturedEnd, position);
        }
    }

    /** Bytes left on the wire. */
    public int remaining() {
        return end - position;
    }

    /** Bytes left in the capture. */
    public int captured() {
        return Math.max(0, capturedEnd - position);
    }

    /** The index of the next byte in the payload's array. */
    public int position() {
        return position;
    }

    public void skip(long count) {
        if (count < 0 || count > remaining()) {
            malformed("a length points past the end");
            position = end;
        } else {
            position += (int) count;
        }
    }

    /**
     * Sets what remains from a length field. Less drops a trailer. More means that the frame was cut before it was
     * captured, as switch mirrors do.
     */
    public void setRemaining(int count) {
        end = position + Math.max(0, count);
        capturedEnd = Math.min(capturedEnd, end);
    }

    /** Steps over the next bytes, as many as there are, and returns them. */
    public Payload take(int count) {
        Payload taken = ahead(count);
        position += taken.length();
        return taken;
    }

    /** The next bytes, without moving. */
    public Payload ahead(int count) {
        int length = Math.max(0, Math.min(count, remaining()));
        int start = Math.min(position, in.offset() + in.captured());
        return new Payload(
                in.bytes(), start, Math.min(length, captured()), length, in.frame(), in.frameStart(), in.origin());
    }

    /** The bytes of a header that was just entered. */
    public Payload behind(int count) {
        return new Payload(in.bytes(), position - count, count, count, in.frame(), in.frameStart(), in.origin());
    }

    public Payload rest() {
        return ahead(remaining());
    }

    /** Records the next bytes as a field's value, if there are any, and steps over them. */
    public Payload field(Field field, int count) {
        Payload value = take(count);
        if (value.length() > 0) {
            out.addBytes(field, value);
        }
        return value;
    }
}
