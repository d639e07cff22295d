package org.rdmascope.output.table;

import static org.rdmascope.output.table.ColumnType.HOST;
import static org.rdmascope.output.table.ColumnType.INTEGER;
import static org.rdmascope.output.table.ColumnType.TEXT;

import org.rdmascope.model.Owner;

/** Whose one end of a connection is, as every table writes it. */
public final class OwnerColumn {
    public static final ColumnType<Owner> TYPE = new Table.Builder<Owner>()
            .extra("process", TEXT, owner -> owner.process().name())
            .extra("pid", INTEGER, owner -> owner.process().pid())
            .extra("host", TEXT, Owner::host)
            .extra("device", TEXT, Owner::device)
            .extra("address", HOST, Owner::address)
            .extra("peer_address", HOST, Owner::peerAddress)
            .struct(Owner::describe);

    private OwnerColumn() {}
}
