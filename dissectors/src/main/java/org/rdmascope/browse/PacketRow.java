package org.rdmascope.browse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rdmascope.packet.fields.Columns;

/**
 * One line of the packet list.
 *
 * @param fields the values of the user's own columns
 * @param connection its id, or 0
 */
public record PacketRow(
        long frame,
        String time,
        Columns.Row columns,
        List<String> fields,
        int connection,
        ColourRule.@Nullable Colour colour,
        List<String> comments) {}
