package org.rdmascope.packet.decode;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rdmascope.model.Address;
import org.rdmascope.packet.decode.ManagementDatagram.Contents;
import org.rdmascope.packet.decode.ManagementDatagram.Destination;
import org.rdmascope.packet.decode.ManagementDatagram.ErrorCounter;
import org.rdmascope.packet.decode.ManagementDatagram.ErrorCounts;
import org.rdmascope.packet.decode.ManagementDatagram.Trap;
import org.rdmascope.packet.dissection.Cursor;
import org.rdmascope.wire.Header;
import org.rdmascope.wire.gen.Codes.MadAttribute;
import org.rdmascope.wire.gen.Codes.TrapNumber;
import org.rdmascope.wire.gen.Headers;
import org.rdmascope.wire.gen.Management;

/** The attributes of subnet management, subnet administration and performance management. */
final class ManagementAttributes {
    private ManagementAttributes() {}

    /** Records the attribute's fields, and returns what a diagnosis needs of them. */
    static @Nullable Contents read(int attribute, Cursor data) {
        return switch (attribute) {
            case MadAttribute.SUBN_NOTICE, MadAttribute.SUBNADM_NOTICE -> notice(data);
            case MadAttribute.SUBNADM_PATHRECORD -> path(data.read(Headers.PATH_RECORD));
            case MadAttribute.SUBNADM_MCMEMBERRECORD -> group(data.read(Headers.MULTICAST_MEMBER_RECORD));
            case MadAttribute.PERF_PORTCOUNTERS -> errors(data.read(Headers.PORT_COUNTERS));
            case MadAttribute.PERF_PORTCOUNTERSEXTENDED -> extendedErrors(data);
            default -> {
                layout(attribute).forEach(data::enter);
                yield null;
            }
        };
    }

    private static List<Header<?>> layout(int attribute) {
        return switch (attribute) {
            case MadAttribute.SUBN_NODEDESCRIPTION -> List.of(Headers.NODE_DESCRIPTION);
            case MadAttribute.SUBN_NODEINFO -> List.of(Headers.NODE_INFO);
            case MadAttribute.SUBN_SWITCHINFO -> List.of(Headers.SWITCH_INFO);
            case MadAttribute.SUBN_PORTINFO -> List.of(Headers.PORT_INFO);
            case MadAttribute.SUBN_SMINFO -> List.of(Headers.SM_INFO);
            case MadAttribute.SUBNADM_CLASSPORTINFO, MadAttribute.PERF_CLASSPORTINFO ->
                List.of(Headers.CLASS_PORT_INFO);
            case MadAttribute.SUBNADM_INFORMINFO -> List.of(Headers.INFORM_INFO);
            case MadAttribute.SUBNADM_NODERECORD ->
                List.of(Headers.SA_LID_ID, Headers.NODE_INFO, Headers.NODE_DESCRIPTION);
            case MadAttribute.SUBNADM_PORTINFORECORD -> List.of(Headers.SA_PORT_ID, Headers.PORT_INFO);
            case MadAttribute.SUBNADM_SWITCHINFORECORD -> List.of(Headers.SA_LID_ID, Headers.SWITCH_INFO);
            case MadAttribute.SUBNADM_SMINFORECORD -> List.of(Headers.SA_LID_ID, Headers.SM_INFO);
            case MadAttribute.SUBNADM_LINKRECORD -> List.of(Headers.LINK_RECORD);

            default -> List.of();
        };
    }

    /** A query names its destination by GID or by LID. */
    private static @Nullable Contents path(Management.@Nullable PathRecord path) {
        if (path == null) {
            return null;
        }
        Address gid = new Address(path.destinationHigh(), path.destinationLow());
        return gid.equals(Address.NONE) && path.destinationLid() != 0
                ? new Destination(Address.lid(path.destinationLid()))
                : destination(gid);
    }

    private static @Nullable Contents group(Management.@Nullable MulticastMemberRecord member) {
        return member == null ? null : destination(new Address(member.groupHigh(), member.groupLow()));
    }

    private static @Nullable Contents destination(Address gid) {
        return gid.equals(Address.NONE) ? null : new Destination(gid);
    }

    private static @Nullable Contents notice(Cursor data) {
        Management.Notice notice = data.read(Headers.NOTICE);
        if (notice == null || !notice.isGeneric()) {
            return null;
        }
        int number = notice.trapNumber();
        Address about = Address.lid(notice.issuer());
        int port = Packet.ABSENT;
        switch (number) {
            case TrapNumber.PORT_IN_SERVICE,
                    TrapNumber.PORT_OUT_OF_SERVICE,
                    TrapNumber.MULTICAST_GROUP_CREATED,
                    TrapNumber.MULTICAST_GROUP_DELETED -> {
                Management.TrapAboutGid details = data.read(Headers.TRAP_ABOUT_GID);
                about = details == null ? about : new Address(details.gidHigh(), details.gidLow());
            }
            case TrapNumber.LINK_STATE_CHANGED -> {
                Management.TrapAboutSwitch details = data.read(Headers.TRAP_ABOUT_SWITCH);
                about = details == null || details.lid() == 0 ? about : Address.lid(details.lid());
            }
            case TrapNumber.LINK_INTEGRITY_THRESHOLD_REACHED,
                    TrapNumber.BUFFER_OVERRUN_THRESHOLD_REACHED,
                    TrapNumber.FLOW_CONTROL_WATCHDOG_EXPIRED -> {
                Management.TrapAboutPort details = data.read(Headers.TRAP_ABOUT_PORT);
                if (details != null && details.lid() != 0) {
                    about = Address.lid(details.lid());
                    port = details.port();
                }
            }
            case TrapNumber.CAPABILITIES_CHANGED -> data.enter(Headers.TRAP_ABOUT_CAPABILITIES);
            case TrapNumber.SYSTEM_IMAGE_CHANGED -> data.enter(Headers.TRAP_ABOUT_SYSTEM_IMAGE);
            case TrapNumber.BAD_MANAGEMENT_KEY -> data.enter(Headers.TRAP_ABOUT_MANAGEMENT_KEY);
            case TrapNumber.BAD_PARTITION_KEY, TrapNumber.BAD_QUEUE_KEY -> data.enter(Headers.TRAP_ABOUT_KEY);
            default -> {}
        }
        return new Trap(number, about, port);
    }

    private static @Nullable Contents errors(Management.@Nullable PortCounters port) {
        if (port == null) {
            return null;
        }
        Map<ErrorCounter, Long> counts = new EnumMap<>(ErrorCounter.class);
        for (ErrorCounter counter : ErrorCounter.values()) {
            long count = switch (counter) {
                case SYMBOL_ERRORS -> port.symbolErrors();
                case LINK_ERROR_RECOVERIES -> port.linkErrorRecoveries();
                case LINK_DOWNS -> port.linkDowns();
                case RECEIVE_ERRORS -> port.receiveErrors();
                case REMOTE_PHYSICAL_ERRORS -> port.remotePhysicalErrors();
                case SWITCH_RELAY_ERRORS -> port.switchRelayErrors();
                case TRANSMIT_DISCARDS -> port.transmitDiscards();
                case TRANSMIT_CONSTRAINT_ERRORS -> port.transmitConstraintErrors();
                case RECEIVE_CONSTRAINT_ERRORS -> port.receiveConstraintErrors();
                case LINK_INTEGRITY_ERRORS -> port.linkIntegrityErrors();
                case BUFFER_OVERRUNS -> port.bufferOverruns();
                case VL15_DROPS -> port.vl15Dropped();
            };
            counts.put(counter, count);
        }
        return new ErrorCounts(port.port(), false, counts);
    }

    private static @Nullable Contents extendedErrors(Cursor data) {
        Management.PortCountersExtended traffic = data.read(Headers.PORT_COUNTERS_EXTENDED);
        Management.PortCountersExtendedErrors port = data.read(Headers.PORT_COUNTERS_EXTENDED_ERRORS);
        if (traffic == null || port == null) {
            return null;
        }
        Map<ErrorCounter, Long> counts = new EnumMap<>(ErrorCounter.class);
        for (ErrorCounter counter : ErrorCounter.values()) {
            long count = switch (counter) {
                case SYMBOL_ERRORS -> port.symbolErrors();
                case LINK_ERROR_RECOVERIES -> port.linkErrorRecoveries();
                case LINK_DOWNS -> port.linkDowns();
                case RECEIVE_ERRORS -> port.receiveErrors();
                case REMOTE_PHYSICAL_ERRORS -> port.remotePhysicalErrors();
                case SWITCH_RELAY_ERRORS -> port.switchRelayErrors();
                case TRANSMIT_DISCARDS -> port.transmitDiscards();
                case TRANSMIT_CONSTRAINT_ERRORS -> port.transmitConstraintErrors();
                case RECEIVE_CONSTRAINT_ERRORS -> port.receiveConstraintErrors();
                case LINK_INTEGRITY_ERRORS -> port.linkIntegrityErrors();
                case BUFFER_OVERRUNS -> port.bufferOverruns();
                case VL15_DROPS -> port.vl15Dropped();
            };
            counts.put(counter, count);
        }
        return new ErrorCounts(traffic.port(), true, counts);
    }
}
