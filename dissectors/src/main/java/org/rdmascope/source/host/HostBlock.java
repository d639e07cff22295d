package org.rdmascope.source.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.rdmascope.source.CaptureException;
import org.rdmascope.source.CustomBlock;

/** A snapshot in a pcapng custom block: a tag, a byte of flags, and its JSON in gzip, whose checksum shows damage. */
public final class HostBlock {

    private static final byte[] TAG = "rdmascope-host\0".getBytes(US_ASCII);
    private static final int FLAGS = TAG.length;
    private static final int CARRIED_OVER = 1;

    private HostBlock() {}

    /** A snapshot that is too large for a block loses its regions, and then its queue pairs. */
    public static CustomBlock of(HostSnapshot snapshot) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(TAG);
        bytes.write(0);
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(HostJson.write(snapshot).getBytes(US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (bytes.size() <= CustomBlock.MAX_SIZE || (snapshot.regions() == null && snapshot.queuePairs() == null)) {
            return new CustomBlock("", CustomBlock.ENTERPRISE, bytes.toByteArray());
        }
        boolean hasRegions = snapshot.regions() != null;
        List<String> lacks = new ArrayList<>(snapshot.lacks());
        lacks.add((hasRegions ? "memory regions" : "queue pairs") + ": there are too many to store");
        return of(new HostSnapshot(
                snapshot.host(),
                snapshot.timeNs(),
                snapshot.capture(),
                snapshot.ports(),
                hasRegions ? snapshot.queuePairs() : null,
                null,
                lacks));
    }

    public static boolean isOne(CustomBlock block) {
        if (block.enterprise() != CustomBlock.ENTERPRISE) {
            return false;
        }
        byte[] data = block.data();
        return data.length > FLAGS && Arrays.equals(data, 0, TAG.length, TAG, 0, TAG.length);
    }

    /**
     * The same, for a file that lacks some of the packets captured since, as the next file of a ring does. Its resources
     * still hold there, but its counters cannot be held against that file's packets.
     */
    public static CustomBlock carriedOver(CustomBlock block) {
        byte[] data = block.data();
        data[FLAGS] |= CARRIED_OVER;
        return new CustomBlock("", CustomBlock.ENTERPRISE, data);
    }

    /** Any block, for a file that holds only some of the capture's packets. */
    public static CustomBlock forSubset(CustomBlock block) {
        return isOne(block) ? carriedOver(block) : block;
    }

    public static boolean isCarriedOver(CustomBlock block) {
        return (block.data()[FLAGS] & CARRIED_OVER) != 0;
    }

    /** If it cannot be used, the exception has the reason. */
    public static List<HostSnapshot> read(CustomBlock block) throws CaptureException {
        byte[] data = block.data();
        List<HostSnapshot> snapshots = new ArrayList<>();
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(data, FLAGS + 1, data.length))) {
            HostJson.read(json, snapshots::add);
        } catch (CaptureException e) {
            throw e;
        } catch (IOException e) {
            throw new CaptureException("it is damaged");
        }
        return snapshots;
    }
}
