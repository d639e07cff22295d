package org.rdmascope.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the names of a port's counters mean: InfiniBand's standard ones, and those of Linux's rxe, mlx4, mlx5, bnxt_re,
 * irdma, efa and erdma, with the names that older kernels gave them. Only rxe's have been held against real traffic.
 */
public final class CounterNames {
    /** An event, and its counters. A port that has several counters of packets is read by the first. */
    private static final String TABLE = """
            PACKET_SENT: sent_pkts, port_xmit_packets, tx_pkts, tx_packets_cnt, hw_tx_packets_cnt
            PACKET_RECEIVED: rcvd_pkts, port_rcv_packets, rx_pkts, rx_packets_cnt, hw_rx_packets_cnt
            SEQUENCE_NAK_RECEIVED: rcvd_seq_err, packet_seq_err, sq_num_oos, seq_err_naks_rcvd, Nak Sequence Error
            SEQUENCE_NAK_SENT: out_of_seq_request
            OUT_OF_SEQUENCE: out_of_sequence, rq_num_oos, oos_drop_count, Rcvd Out of order packets
            RESPONSE_MISSED: implied_nak_seq_err, missing_resp, Nak Sequence Error Implied
            RNR_NAK_RECEIVED: rcvd_rnr_err, rnr_nak_retry_err, sq_num_rnr, rnr_naks_rcvd, RNR received
            RNR_NAK_SENT: send_rnr_err, rq_num_rnr, RNR sent
            NO_RECEIVE: out_of_buffer, rx_out_of_buffer
            ACCESS_ERROR_RECEIVED: req_remote_access_errors, sq_num_rae, remote_access_err
            ACCESS_ERROR_SENT: resp_remote_access_errors, rq_num_rae, res_invalid_dup_rkey, res_rem_inv_err
            ACCESS_ERROR_SENT: res_rx_invalid_rkey, res_rx_domain_err, res_rx_no_perm, res_rx_range_err
            ACCESS_ERROR_SENT: res_tx_invalid_rkey, res_tx_domain_err, res_tx_no_perm, res_tx_range_err
            INVALID_REQUEST_RECEIVED: req_remote_invalid_request, sq_num_rire, remote_invalid_req_err
            REMOTE_FAILURE_RECEIVED: remote_op_err
            BAD_LENGTH: resp_local_length_error, res_length_mismatch, res_exceeds_wqe, res_exceed_max
            TOO_MANY_READS: res_irrq_oflow
            BAD_REQUEST: res_opcode_err, res_unsup_opcode, res_unaligned_atomic
            RETRY: completer_retry_err, local_ack_timeout_err, sq_num_to, to_retransmits
            RETRY: tcpRetransSegs, RetransSegs, retrans_pkts
            ADAPTIVE_RETRY: roce_adp_retrans
            TIME_OUT: roce_adp_retrans_to, RTO, retrans_timeout_events
            DUPLICATE_REQUEST: duplicate_request, rq_num_dup, dup_req
            RETRIES_EXHAUSTED: retry_exceeded_err, req_transport_retries_exceeded, sq_num_tree, max_retry_exceeded
            RNR_RETRIES_EXHAUSTED: retry_rnr_exceeded_err, req_rnr_retries_exceeded, sq_num_rree
            BAD_PEER: unresponsive_remote_events, impaired_remote_conn_events
            BAD_HEADER: bad_resp_err, tcpInOptErrors, InOptErrors, tcpInProtoErrors, InProtoErrors, rxVlanErrors
            FAILED_REQUEST: local_qp_op_err, local_protection_err, mem_mgmt_op_err, res_wqe_format_err
            FAILED_REQUEST: rdma_read_wr_err, rdma_write_wr_err
            ADAPTER_ERROR: unrecoverable_err, res_mem_err, res_srq_err, res_cmp_err, res_cq_load_err
            ADAPTER_ERROR: res_srq_load_err, res_tx_pci_err, res_rx_pci_err
            DROP_ON_RECEIPT: rx_roce_discards, rx_drops, ip4InDiscards, ip6InDiscards
            DROP_ON_RECEIPT: rx_disable_drop_cnt, hw_rx_disable_drop_cnt
            DROP_ON_SENDING: send_err, tx_roce_errors, tx_roce_discards, ip4OutNoRoutes, ip6OutNoRoutes
            DROP_ON_SENDING: tx_disable_drop_cnt, hw_disable_drop_cnt
            DROP_BY_RATE_LIMIT: tx_bps_limit_drop_cnt, tx_pps_limit_drop_cnt, hw_bps_limit_drop_cnt, hw_pps_limit_drop_cnt
            DROP_BY_RATE_LIMIT: rx_bps_limit_drop_cnt, rx_pps_limit_drop_cnt
            DROP_BY_RATE_LIMIT: hw_rx_bps_limit_drop_cnt, hw_rx_pps_limit_drop_cnt
            WRONG_PARTITION: port_rcv_constraint_errors, port_xmit_constraint_errors
            ERROR_COMPLETION: req_cqe_error, resp_cqe_error
            FLUSHED: req_cqe_flush_error, resp_cqe_flush_error
            RECOVERED: recoverable_errors
            UNROUTED: VL15_dropped, port_rcv_switch_relay_errors
            CNP_SENT: np_cnp_sent, cnpSent, tx_cnp_pkts, cc_tx_cnp_pkts
            CNP_HANDLED: rp_cnp_handled, cnpHandled
            CNP_RECEIVED: rx_cnp_pkts, cc_rx_cnp_pkts
            CNP_IGNORED: rp_cnp_ignored, cnpIgnored
            MARK_RECEIVED: np_ecn_marked_roce_packets, rx_ecn_marked_pkts, RxECNMrkd, cc_rx_ce_pkts
            SLOW_RESTART: roce_slow_restart, roce_slow_restart_cnps, roce_slow_restart_trans
            CREDIT_WAIT: port_xmit_wait
            DEPTH_REACHED: ord limit count, ird limit count
            LINK_DOWN: link_downed
            LINK_RECOVERY: link_error_recovery
            LINK_INTEGRITY: local_link_integrity_errors
            BUFFER_OVERRUN: excessive_buffer_overrun_errors
            SYMBOL_ERROR: symbol_error
            BAD_PACKET: port_rcv_errors, port_rcv_remote_physical_errors, rx_roce_errors
            BAD_PACKET: ip4InTruncatedPkts, ip6InTruncatedPkts
            BAD_ICRC: rx_icrc_encapsulated, CRC errors
            DISCARD: port_xmit_discards
            """;

    /** Bytes, work done and resources in use. They rise with any traffic, and say nothing of its health. */
    private static final Pattern ROUTINE = Pattern.compile(String.join(
            "|",
            // The standard's and rxe's.
            "port_(xmit|rcv)_data|(uni|multi)cast_(xmit|rcv)_packets|(sent|rcvd)_bytes|rdma_(sends|recvs)|ack_deferred",
            // mlx5's and bnxt_re's.
            "[rt]x_(atomic|read|write|send)_(req|requests|resp)|rx_dct_connect|[rt]x_bytes",
            "[rt]x_(roce_only|roce_good|good)_(pkts|bytes)|(active|watermark)_(pd|ah|(rc_|ud_)?qp|srq|cq|mr|mw)s",
            "resize_cq_cnt|pacing_(reschedule|complete|alerts)|db_fifo_register",
            // irdma's.
            "ip[46](In|Out)(Mcast)?(Octets|Pkts)|ip[46](InReasm|OutSeg)Rqd|(tcp)?(In|Out)Segs|[RT]xUDP|[RT]x ATS",
            "(iw)?((In|Out)Rdma(Reads|Sends|Writes)|Rdma(Bnd|Inv))",
            // efa's and erdma's.
            "(send|recv|rdma_read|rdma_write)_(bytes|wrs)|(rdma_read_resp|rdma_write_recv|retrans)_bytes",
            "(submitted|completed)_cmds|keep_alive_rcvd|(hw_)?(tx_reqs|[rt]x_bytes)_cnt"));

    /** mlx5 gives a virtual function's counters under the usual names, after this. */
    private static final String VIRTUAL_PORT = "vport_";

    private record Entry(PortEvent event, int rank) {}

    private static final Map<String, Entry> ENTRIES = parse();

    private CounterNames() {}

    private static Map<String, Entry> parse() {
        Map<String, Entry> entries = new HashMap<>();
        TABLE.lines().map(line -> List.of(line.split("[:,] "))).forEach(words -> {
            PortEvent event = PortEvent.valueOf(words.get(0));
            words.subList(1, words.size()).forEach(name -> entries.put(name, new Entry(event, entries.size())));
        });
        return Map.copyOf(entries);
    }

    private static String plain(String name) {
        return name.startsWith(VIRTUAL_PORT) ? name.substring(VIRTUAL_PORT.length()) : name;
    }

    /** Null for a counter that is routine or unknown. */
    public static @Nullable PortEvent event(String name) {
        Entry entry = ENTRIES.get(plain(name));
        return entry == null ? null : entry.event();
    }

    public static boolean isRoutine(String name) {
        return ROUTINE.matcher(plain(name)).matches();
    }

    /** Its place in the table, and so in a report. Unknown names come last. */
    public static int rank(String name) {
        Entry entry = ENTRIES.get(plain(name));
        return entry == null ? Integer.MAX_VALUE : entry.rank();
    }
}
