package org.rdmascope.cli.packets;

import java.util.Iterator;
import org.rdmascope.packet.fields.FieldNames;
import org.rdmascope.wire.Field;

/** What {@code -e} and {@code -Y} complete to. It is only iterated when a completion script is written. */
final class FieldCandidates implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return FieldNames.sorted().stream().map(Field::name).iterator();
    }
}
