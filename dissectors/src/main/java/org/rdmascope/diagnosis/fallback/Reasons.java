package org.rdmascope.diagnosis.fallback;

import org.rdmascope.model.Sentence;
import org.rdmascope.protocol.spi.Obstacle;
import org.rdmascope.protocol.spi.TcpProtocol;

/** The words for why a protocol stays on TCP, and what to do about each reason. */
final class Reasons {
    private Reasons() {}

    /** Whether the session can never move to RDMA. */
    static boolean rulesRdmaOut(Obstacle obstacle) {
        return switch (obstacle.kind()) {
            case OLD_DIALECT, NO_MULTICHANNEL, NO_CAPABLE_INTERFACE, INTERFACES_WITHHELD, ISER_REFUSED, SMC_DECLINED ->
                true;
            default -> false;
        };
    }

    static Sentence words(Obstacle obstacle, boolean byClient) {
        String detail = obstacle.detail();
        Sentence side = Sentence.of(byClient ? "the client" : "the server");
        return switch (obstacle.kind()) {
            case OLD_DIALECT ->
                side.and(byClient ? " goes no further than {dialect}" : " chose {dialect}")
                        .text(detail)
                        .and(", and RDMA needs SMB 3");
            case NO_MULTICHANNEL -> side.and(" does not offer multichannel, by which a session finds RDMA");
            case NO_CAPABLE_INTERFACE ->
                side.and(" lists {interfaces}, and none that is RDMA capable").text(detail);
            case INTERFACES_WITHHELD ->
                side.and(" answered the query for its interfaces with {status}").text(detail);
            case CAPABLE_INTERFACE ->
                side.and(" lists {capable} as RDMA capable")
                        .host(obstacle.offered().get(0));
            case ENCRYPTED -> Sentence.of("the session is encrypted, which hides the server's list of interfaces");
            case ISER_REFUSED ->
                Sentence.of(byClient ? "the initiator" : "the target")
                        .and(" said RDMAExtensions={value} in the login")
                        .text(detail);
            case ISER_NOT_ASKED -> Sentence.of("the initiator's login does not ask for iSER");
            case LOG_WITHOUT_RDMA -> Sentence.of("the target's discovery log lists no RDMA port");
            case LOG_WITH_RDMA -> Sentence.of("the target's discovery log also lists an RDMA port");
            case SMC_DECLINED ->
                side.and(" declined RDMA with diagnosis {diagnosis}").text(detail);
            case SMC_OPTION_UNANSWERED -> Sentence.of("the client offered SMC, and the server's SYN lacks that option");
        };
    }

    static String advice(TcpProtocol protocol, Obstacle obstacle, boolean byClient) {
        return switch (obstacle.kind()) {
            case OLD_DIALECT ->
                byClient
                        ? "Let the client use SMB 3: on Linux, mount with vers=3.1.1 and rdma."
                        : "Raise the server's highest SMB dialect to 3.0 or later.";
            case NO_MULTICHANNEL ->
                byClient
                        ? "On Windows, turn on EnableMultiChannel with Set-SmbClientConfiguration. On Linux, mount with the option rdma."
                        : "Turn on multichannel in the server's SMB settings.";
            case NO_CAPABLE_INTERFACE ->
                "Turn on RDMA for the server's adapter, and check that its SMB server supports SMB Direct. On Windows, see Get-NetAdapterRdma and Get-SmbServerNetworkInterface.";
            case INTERFACES_WITHHELD ->
                "Check that the server has multichannel turned on, and that the session is no guest's and can be signed.";
            case CAPABLE_INTERFACE ->
                "Check that the client has an RDMA adapter that reaches that address: Get-SmbClientNetworkInterface on Windows, and the mount option rdma on Linux. An attempt that failed shows only in a capture on the RDMA device.";
            case ISER_REFUSED ->
                byClient
                        ? setUp(protocol)
                        : "Turn on iSER for the target's portal, and log in over the iser transport.";
            case LOG_WITHOUT_RDMA ->
                "Give the subsystem a port of the type rdma. A Linux target lists only the port that it is asked on, so first try 'nvme discover -t rdma'.";
            case LOG_WITH_RDMA -> "Connect to that port with 'nvme connect -t rdma', and check the host's RDMA device.";
            case SMC_DECLINED ->
                "Look at the " + (byClient ? "client" : "server")
                        + ", which declined. On Linux, 'smcr device' lists the devices that SMC can use, and 'smc_pnet' ties one to an interface.";
            case SMC_OPTION_UNANSWERED ->
                "Make the server's program use SMC sockets, as smc_run does, and check that no firewall strips TCP option 254.";
            case ENCRYPTED, ISER_NOT_ASKED -> setUp(protocol);
        };
    }

    /** Where the wire gives no reason. */
    static String setUp(TcpProtocol protocol) {
        return "If RDMA was intended, "
                + switch (protocol) {
                    case SMB ->
                        "check that both sides have an RDMA-capable interface: Get-SmbMultichannelConnection on Windows, and the mount option rdma on Linux.";
                    case NFS -> "mount with proto=rdma,port=20049, and check that the server listens for RDMA.";
                    case ISCSI ->
                        "set the initiator's iface.transport_name to iser, and turn on iSER for the target's portal.";
                    case NVME -> "connect with 'nvme connect -t rdma' to a target port of that type.";
                    case LUSTRE -> "give both sides an o2ib network in LNet, and mount by the server's o2ib NID.";
                    case RDS -> "load rds_rdma on both sides, and bind to the address of an RDMA interface.";
                    case CEPH -> "set ms_type to async+rdma for every daemon and client that is to use it.";
                    case BEEGFS -> "check connUseRDMA on both sides, and see which connections 'beegfs-net' lists.";
                    case NCCL ->
                        "run with NCCL_DEBUG=INFO to see why it chose sockets, and check NCCL_IB_DISABLE and NCCL_IB_HCA.";
                    case UCX ->
                        "see whether 'ucx_info -d' lists the RDMA device, and check UCX_TLS and UCX_NET_DEVICES.";
                    case OPEN_MPI -> "run with '--mca pml ucx', which fails with a reason where it cannot use UCX.";
                    case SMC -> "check with 'smcr device' that both sides have a device for it.";
                };
    }
}
