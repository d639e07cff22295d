meta:
  id: rpc
  title: RPC-over-RDMA version 1, and ONC RPC
  license: Apache-2.0
  endian: be
doc-ref:
  - RFC 8166 section 4
  - RFC 8797 section 4
  - RFC 5531 section 9
  - RFC 2203 section 5
-protocols:
  rpcordma: RPC over RDMA
  rpc: Remote Procedure Call
-short-names: {rpcordma: RPCoRDMA}
-protocol: rpc
-fields:
  - {name: rpcordma.reads_count, bits: 32, -label: Read segments}
  - {name: rpcordma.writes_count, bits: 32, -label: Write chunks}
  - {name: rpcordma.reply_count, bits: 32, -label: Reply chunks}
  - {name: rpc.reqframe, -show: frame, -label: Reply in}
  - {name: rpc.repframe, -show: frame, -label: Call in}
  - {name: rpc.time, -show: duration, -label: Time from the call}
  - {name: rpc.program, bits: 32, -label: Program, -names: rpc_program}
  - {name: rpc.programversion, bits: 32, -label: Program version}
  - {name: rpc.procedure, bits: 32, -label: Procedure}
types:
  xdr_word:
    -label: XDR word
    -protocol: ''
    doc: A length, a count or the mark before an optional item.
    seq:
      - {id: value, type: u4}
  rpcordma_private_data:
    -protocol: rpcordma
    -prefix: rpcordma.cm.
    -label: RPC-over-RDMA private data
    seq:
      - {id: magic, type: u4, -show: hex}
      - {id: version, type: u1}
      - {id: reserved, type: b7}
      - {id: remote_invalidation, type: b1, -label: Remote invalidation supported}
      - {id: send_size, type: u1, -label: 'Send size in KiB, less one'}
      - {id: receive_size, type: u1, -label: 'Receive size in KiB, less one'}
  rpcordma_header:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: RPC over RDMA
    -summary: 'XID={xid}{msg_type=1? RDMA_NOMSG}{msg_type=3? RDMA_DONE}'
    seq:
      - {id: xid, type: u4, -show: hex, -label: XID}
      - {id: version, type: u4}
      - {id: credits, type: u4, -field: flow_control}
      - {id: message_type, type: u4, -field: msg_type, -names: rpcordma_type}
  rpcordma_position:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Read chunk
    seq:
      - {id: position, type: u4, -label: Position in the XDR stream}
  rpcordma_chunk:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Write or reply chunk
    seq:
      - {id: num_segments, type: u4, -field: segment_count, -label: Segments}
  rpcordma_segment:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Segment
    seq:
      - {id: key, type: u4, -field: rdma_handle, -show: hex}
      - {id: length, type: u4, -field: rdma_length}
      - {id: address, type: u8, -field: rdma_offset, -show: hex}
  rpcordma_padding:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Padding
    seq:
      - {id: alignment, type: u4, -field: rdma_align}
      - {id: threshold, type: u4, -field: rdma_thresh}
  rpcordma_error:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Error
    -summary: 'RDMA_ERROR {errcode}'
    seq:
      - {id: code, type: u4, -field: errcode, -names: rpcordma_error_code}
  rpcordma_versions:
    -protocol: rpcordma
    -prefix: rpcordma.
    -label: Supported versions
    seq:
      - {id: lowest, type: u4, -field: vers_low}
      - {id: highest, type: u4, -field: vers_high}
  rpc_message:
    -prefix: rpc.
    -label: Remote Procedure Call
    -summary: '{msgtyp}'
    seq:
      - {id: xid, type: u4, -show: hex, -label: XID}
      - {id: message_type, type: u4, -field: msgtyp, -names: rpc_type}
  rpc_call:
    -prefix: rpc.
    -label: Call
    seq:
      - {id: rpc_version, type: u4, -field: version, -label: RPC version}
      - {id: program, type: u4, -names: rpc_program}
      - {id: version, type: u4, -field: programversion, -label: Program version}
      - {id: procedure, type: u4}
  rpc_authentication:
    -prefix: rpc.auth.
    -label: Credential or verifier
    seq:
      - {id: flavor, type: u4, -names: rpc_flavor}
      - {id: len_body, type: u4, -field: length, -label: Length}
  rpc_gss_credential:
    -prefix: rpc.authgss.
    -label: RPCSEC_GSS
    seq:
      - {id: version, type: u4}
      - {id: procedure, type: u4}
      - {id: sequence_number, type: u4, -field: seqnum}
      - {id: service, type: u4, -names: rpc_gss_service}
  rpc_gss_integrity:
    -prefix: rpc.authgss.
    -label: RPCSEC_GSS data
    doc: With integrity, this comes before the arguments or results, and their checksum comes after them.
    seq:
      - {id: len_data, type: u4, -field: data.length, -label: Length, doc: It counts the sequence number too.}
      - {id: sequence_number, type: u4, -field: seqnum}
  rpc_reply:
    -prefix: rpc.
    -label: Reply
    seq:
      - {id: denied, type: u4, -field: replystat, -label: Reply state}
  rpc_accepted:
    -prefix: rpc.
    -label: Accepted
    -summary: '{state_accept?RPC error}'
    seq:
      - {id: state, type: u4, -field: state_accept, -names: rpc_accept_state}
  rpc_denied:
    -prefix: rpc.
    -label: Denied
    -summary: '{state_reject}'
    seq:
      - {id: state, type: u4, -field: state_reject, -names: rpc_reject_state}
  rpc_authentication_error:
    -prefix: rpc.
    -label: Authentication error
    -summary: '{state_auth}'
    seq:
      - {id: state, type: u4, -field: state_auth, -names: rpc_authentication_state}
enums:
  rpcordma_type:
    0: {id: rdma_msg, -label: RDMA_MSG}
    1: {id: rdma_nomsg, -label: RDMA_NOMSG}
    2: {id: rdma_msgp, -label: RDMA_MSGP}
    3: {id: rdma_done, -label: RDMA_DONE}
    4: {id: rdma_error, -label: RDMA_ERROR}
  rpcordma_error_code:
    1: {id: err_vers, -label: ERR_VERS}
    2: {id: err_chunk, -label: ERR_CHUNK}
  rpc_type:
    0: {id: call, -label: Call}
    1: {id: reply, -label: Reply}
  rpc_program:
    100003: {id: nfs, -label: NFS}
    100000: {id: portmap, -label: Portmap}
    100005: {id: mount, -label: MOUNT}
    100021: {id: nlm, -label: NLM}
    100227: {id: nfsacl, -label: NFSACL}
    400122: {id: nfs_localio, -label: NFS LOCALIO}
    0x40000000: {id: nfs_callback, -label: NFS callback}
  rpc_flavor:
    0: {id: auth_null, -label: AUTH_NULL}
    1: {id: auth_unix, -label: AUTH_UNIX}
    2: {id: auth_short, -label: AUTH_SHORT}
    3: {id: auth_dh, -label: AUTH_DH}
    6: {id: rpcsec_gss, -label: RPCSEC_GSS}
    7: {id: auth_tls, -label: AUTH_TLS}
  rpc_gss_service:
    1: {id: authentication_only, -label: authentication only}
    2: {id: integrity, -label: integrity}
    3: {id: privacy, -label: privacy}
    4: {id: channel_protection, -label: channel protection}
  rpc_accept_state:
    0: {id: success, -label: SUCCESS}
    1: {id: prog_unavail, -label: PROG_UNAVAIL}
    2: {id: prog_mismatch, -label: PROG_MISMATCH}
    3: {id: proc_unavail, -label: PROC_UNAVAIL}
    4: {id: garbage_args, -label: GARBAGE_ARGS}
    5: {id: system_err, -label: SYSTEM_ERR}
  rpc_reject_state:
    0: {id: rpc_mismatch, -label: RPC_MISMATCH}
    1: {id: auth_error, -label: AUTH_ERROR}
  rpc_authentication_state:
    1: {id: auth_badcred, -label: AUTH_BADCRED}
    2: {id: auth_rejectedcred, -label: AUTH_REJECTEDCRED}
    3: {id: auth_badverf, -label: AUTH_BADVERF}
    4: {id: auth_rejectedverf, -label: AUTH_REJECTEDVERF}
    5: {id: auth_tooweak, -label: AUTH_TOOWEAK}
    6: {id: auth_invalidresp, -label: AUTH_INVALIDRESP}
    7: {id: auth_failed, -label: AUTH_FAILED}
    13: {id: rpcsec_gss_credproblem, -label: RPCSEC_GSS_CREDPROBLEM}
    14: {id: rpcsec_gss_ctxproblem, -label: RPCSEC_GSS_CTXPROBLEM}
