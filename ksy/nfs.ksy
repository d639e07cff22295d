meta:
  id: nfs
  title: NFS versions 3 and 4, as far as needed to name a call, its file and its status
  license: Apache-2.0
  endian: be
doc-ref:
  - RFC 1813 section 3.3
  - RFC 8881 sections 16, 18 and 19
  - RFC 7862 section 15
-protocols:
  nfs: Network File System
-protocol: nfs
-fields:
  - {name: nfs.procedure_v3, bits: 32, -label: Procedure, -names: nfs3_procedure, -summary: 'V3 {}'}
  - {name: nfs.procedure_v4, bits: 32, -label: Procedure, -names: nfs4_procedure}
  - {name: nfs.main_opcode, bits: 32, -label: Main operation, -names: nfs4_operation, -summary: 'V4 {}'}
  - {name: nfs.name, -show: text, -label: Name, -summary: '{}'}
  - {name: nfs.pathname.component, -show: text, -label: Name, -summary: '{}'}
  - {name: nfs.fhandle, -show: bytes, -label: File handle}
  - {name: nfs.fh.hash, bits: 32, -show: hex, -label: CRC-32 of the file handle}
  - {name: nfs.client_owner, -show: text, -label: Client owner}
types:
  nfs3_range:
    -prefix: nfs.
    -label: Range
    -summary: 'offset={offset3} count={count3}'
    seq:
      - {id: offset, type: u8, -field: offset3}
      - {id: count, type: u4, -field: count3}
  nfs3_result:
    -prefix: nfs.
    -label: Result
    -summary: '{status3}'
    seq:
      - {id: status, type: u4, -field: status3, -names: nfs3_status}
    instances:
      any_version: {pos: 0, type: u4, -field: status, -label: Status}
  nfs4_compound:
    -prefix: nfs.
    -label: COMPOUND
    seq:
      - {id: minor_version, type: u4, -field: minorversion}
  nfs4_operations:
    -prefix: nfs.
    -label: Operations
    seq:
      - {id: count, type: u4, -field: ops.count, -label: Operations}
  nfs4_opcode:
    -prefix: nfs.
    -label: Operation
    seq:
      - {id: opcode, type: u4, -names: nfs4_operation}
  nfs4_callback_opcode:
    -prefix: nfs.cb.
    -label: Callback operation
    -summary: '{operation}'
    seq:
      - {id: opcode, type: u4, -field: operation, -names: nfs4_callback}
  nfs4_sequence:
    -prefix: nfs.
    -label: Session slot
    seq:
      - {id: session, size: 16, -field: session_id4}
      - {id: sequence_number, type: u4, -field: seqid, -show: hex}
      - {id: slot, type: u4, -field: slotid}
      - {id: highest_slot, type: u4, -field: high_slotid}
  nfs4_sequence_result:
    -prefix: nfs.
    -label: Session state
    seq:
      - {id: target_highest_slot, type: u4, -field: target_high_slotid}
      - {id: flags, type: u4, -field: sequence.flags, -show: hex, -label: Status flags}
    instances:
      cb_path_down: {pos: 4, type: u4, -mask: 0x0001, -field: sequence.flags.cb_path_down, -show: flag, -label: 'No callback path'}
      cb_gss_contexts_expiring: {pos: 4, type: u4, -mask: 0x0002, -field: sequence.flags.cb_gss_contexts_expiring, -show: flag, -label: 'Callback credentials expiring'}
      cb_gss_contexts_expired: {pos: 4, type: u4, -mask: 0x0004, -field: sequence.flags.cb_gss_contexts_expired, -show: flag, -label: 'Callback credentials expired'}
      expired_all_state_revoked: {pos: 4, type: u4, -mask: 0x0008, -field: sequence.flags.expired_all_state_revoked, -show: flag, -label: 'Lease expired, all state revoked'}
      expired_some_state_revoked: {pos: 4, type: u4, -mask: 0x0010, -field: sequence.flags.expired_some_state_revoked, -show: flag, -label: 'Lease expired, some state revoked'}
      admin_state_revoked: {pos: 4, type: u4, -mask: 0x0020, -field: sequence.flags.admin_state_revoked, -show: flag, -label: 'State revoked by an administrator'}
      recallable_state_revoked: {pos: 4, type: u4, -mask: 0x0040, -field: sequence.flags.recallable_state_revoked, -show: flag, -label: 'Delegation or layout revoked'}
      lease_moved: {pos: 4, type: u4, -mask: 0x0080, -field: sequence.flags.lease_moved, -show: flag, -label: 'Lease moved'}
      restart_reclaim_needed: {pos: 4, type: u4, -mask: 0x0100, -field: sequence.flags.restart_reclaim_needed, -show: flag, -label: 'Restarted, state must be reclaimed'}
      cb_path_down_session: {pos: 4, type: u4, -mask: 0x0200, -field: sequence.flags.cb_path_down_session, -show: flag, -label: 'No callback path on this session'}
      backchannel_fault: {pos: 4, type: u4, -mask: 0x0400, -field: sequence.flags.backchannel_fault, -show: flag, -label: 'Back channel fault'}
      devid_changed: {pos: 4, type: u4, -mask: 0x0800, -field: sequence.flags.devid_changed, -show: flag, -label: 'Device changed'}
      devid_deleted: {pos: 4, type: u4, -mask: 0x1000, -field: sequence.flags.devid_deleted, -show: flag, -label: 'Device deleted'}
  nfs4_range:
    -prefix: nfs.
    -label: Range
    -summary: 'offset={offset4} count={count4}'
    seq:
      - {id: offset, type: u8, -field: offset4}
      - {id: count, type: u4, -field: count4}
  nfs4_write:
    -prefix: nfs.
    -label: Write
    -summary: 'offset={offset4} count={write.data_length}'
    seq:
      - {id: offset, type: u8, -field: offset4}
      - {id: stable, type: u4, -field: stable_how4}
      - {id: count, type: u4, -field: write.data_length}
  nfs4_result:
    -prefix: nfs.
    -label: Result
    -summary: '{nfsstat4}'
    seq:
      - {id: status, type: u4, -field: nfsstat4, -names: nfs4_status}
    instances:
      any_version: {pos: 0, type: u4, -field: status}
  nfs4_operation_result:
    -prefix: nfs.
    -label: Operation
    seq:
      - {id: opcode, type: u4}
      - {id: status, type: u4, -field: nfsstat4}
    instances:
      any_version: {pos: 4, type: u4, -field: status}
  nfs4_client:
    -prefix: nfs.
    -label: Client
    seq:
      - {id: client_id, type: u8, -field: clientid, -show: hex}
  nfs4_open:
    -prefix: nfs.
    -label: Open
    seq:
      - {id: sequence_number, type: u4, -field: seqid, -show: hex}
      - {id: wants, type: u2, -field: []}
      - {id: delegation_wanted, type: u1, -field: []}
      - {id: access, type: u1, -field: open4.share_access}
      - {id: deny, type: u4, -field: open4.share_deny}
  nfs4_claim:
    -prefix: nfs.open.
    -label: Claim
    seq:
      - {id: claim_type, type: u4, -names: nfs4_claim_type}
  nfs4_read_result:
    -prefix: nfs.
    -label: Read
    seq:
      - {id: end_of_file, type: u4, -field: eof}
      - {id: count, type: u4, -field: read.data_length}
  nfs4_write_result:
    -prefix: nfs.
    -label: Written
    seq:
      - {id: count, type: u4, -field: count4}
      - {id: stable, type: u4, -field: stable_how4}
  nfs4_verifier:
    -prefix: nfs.
    -label: Verifier
    seq:
      - {id: verifier, type: u8, -field: verifier4, -show: hex}
  nfs3_write_result:
    -prefix: nfs.
    -label: Written
    seq:
      - {id: count, type: u4, -field: count3}
      - {id: stable, type: u4, -field: write.committed}
  nfs3_verifier:
    -prefix: nfs.
    -label: Verifier
    seq:
      - {id: verifier, type: u8, -show: bytes}
enums:
  nfs3_procedure:
    0: {id: null_procedure, -label: 'NULL'}
    1: {id: getattr, -label: GETATTR}
    2: {id: setattr, -label: SETATTR}
    3: {id: lookup, -label: LOOKUP}
    4: {id: access, -label: ACCESS}
    5: {id: readlink, -label: READLINK}
    6: {id: read, -label: READ}
    7: {id: write, -label: WRITE}
    8: {id: create, -label: CREATE}
    9: {id: mkdir, -label: MKDIR}
    10: {id: symlink, -label: SYMLINK}
    11: {id: mknod, -label: MKNOD}
    12: {id: remove, -label: REMOVE}
    13: {id: rmdir, -label: RMDIR}
    14: {id: rename, -label: RENAME}
    15: {id: link, -label: LINK}
    16: {id: readdir, -label: READDIR}
    17: {id: readdirplus, -label: READDIRPLUS}
    18: {id: fsstat, -label: FSSTAT}
    19: {id: fsinfo, -label: FSINFO}
    20: {id: pathconf, -label: PATHCONF}
    21: {id: commit, -label: COMMIT}
  nfs3_status:
    0: {id: nfs3_ok, -label: NFS3_OK}
    1: {id: nfs3err_perm, -label: NFS3ERR_PERM}
    2: {id: nfs3err_noent, -label: NFS3ERR_NOENT}
    5: {id: nfs3err_io, -label: NFS3ERR_IO}
    6: {id: nfs3err_nxio, -label: NFS3ERR_NXIO}
    13: {id: nfs3err_acces, -label: NFS3ERR_ACCES}
    17: {id: nfs3err_exist, -label: NFS3ERR_EXIST}
    18: {id: nfs3err_xdev, -label: NFS3ERR_XDEV}
    19: {id: nfs3err_nodev, -label: NFS3ERR_NODEV}
    20: {id: nfs3err_notdir, -label: NFS3ERR_NOTDIR}
    21: {id: nfs3err_isdir, -label: NFS3ERR_ISDIR}
    22: {id: nfs3err_inval, -label: NFS3ERR_INVAL}
    27: {id: nfs3err_fbig, -label: NFS3ERR_FBIG}
    28: {id: nfs3err_nospc, -label: NFS3ERR_NOSPC}
    30: {id: nfs3err_rofs, -label: NFS3ERR_ROFS}
    31: {id: nfs3err_mlink, -label: NFS3ERR_MLINK}
    63: {id: nfs3err_nametoolong, -label: NFS3ERR_NAMETOOLONG}
    66: {id: nfs3err_notempty, -label: NFS3ERR_NOTEMPTY}
    69: {id: nfs3err_dquot, -label: NFS3ERR_DQUOT}
    70: {id: nfs3err_stale, -label: NFS3ERR_STALE}
    71: {id: nfs3err_remote, -label: NFS3ERR_REMOTE}
    10001: {id: nfs3err_badhandle, -label: NFS3ERR_BADHANDLE}
    10002: {id: nfs3err_not_sync, -label: NFS3ERR_NOT_SYNC}
    10003: {id: nfs3err_bad_cookie, -label: NFS3ERR_BAD_COOKIE}
    10004: {id: nfs3err_notsupp, -label: NFS3ERR_NOTSUPP}
    10005: {id: nfs3err_toosmall, -label: NFS3ERR_TOOSMALL}
    10006: {id: nfs3err_serverfault, -label: NFS3ERR_SERVERFAULT}
    10007: {id: nfs3err_badtype, -label: NFS3ERR_BADTYPE}
    10008: {id: nfs3err_jukebox, -label: NFS3ERR_JUKEBOX}
  nfs4_procedure:
    0: {id: null_procedure, -label: 'NULL'}
    1: {id: compound, -label: COMPOUND}
  nfs4_operation:
    3: {id: access, -label: ACCESS}
    4: {id: close, -label: CLOSE}
    5: {id: commit, -label: COMMIT}
    6: {id: create, -label: CREATE}
    7: {id: delegpurge, -label: DELEGPURGE}
    8: {id: delegreturn, -label: DELEGRETURN}
    9: {id: getattr, -label: GETATTR}
    10: {id: getfh, -label: GETFH}
    11: {id: link, -label: LINK}
    12: {id: lock, -label: LOCK}
    13: {id: lockt, -label: LOCKT}
    14: {id: locku, -label: LOCKU}
    15: {id: lookup, -label: LOOKUP}
    16: {id: lookupp, -label: LOOKUPP}
    17: {id: nverify, -label: NVERIFY}
    18: {id: open, -label: OPEN}
    19: {id: openattr, -label: OPENATTR}
    20: {id: open_confirm, -label: OPEN_CONFIRM}
    21: {id: open_downgrade, -label: OPEN_DOWNGRADE}
    22: {id: putfh, -label: PUTFH}
    23: {id: putpubfh, -label: PUTPUBFH}
    24: {id: putrootfh, -label: PUTROOTFH}
    25: {id: read, -label: READ}
    26: {id: readdir, -label: READDIR}
    27: {id: readlink, -label: READLINK}
    28: {id: remove, -label: REMOVE}
    29: {id: rename, -label: RENAME}
    30: {id: renew, -label: RENEW}
    31: {id: restorefh, -label: RESTOREFH}
    32: {id: savefh, -label: SAVEFH}
    33: {id: secinfo, -label: SECINFO}
    34: {id: setattr, -label: SETATTR}
    35: {id: setclientid, -label: SETCLIENTID}
    36: {id: setclientid_confirm, -label: SETCLIENTID_CONFIRM}
    37: {id: verify, -label: VERIFY}
    38: {id: write, -label: WRITE}
    39: {id: release_lockowner, -label: RELEASE_LOCKOWNER}
    40: {id: backchannel_ctl, -label: BACKCHANNEL_CTL}
    41: {id: bind_conn_to_session, -label: BIND_CONN_TO_SESSION}
    42: {id: exchange_id, -label: EXCHANGE_ID}
    43: {id: create_session, -label: CREATE_SESSION}
    44: {id: destroy_session, -label: DESTROY_SESSION}
    45: {id: free_stateid, -label: FREE_STATEID}
    46: {id: get_dir_delegation, -label: GET_DIR_DELEGATION}
    47: {id: getdeviceinfo, -label: GETDEVICEINFO}
    48: {id: getdevicelist, -label: GETDEVICELIST}
    49: {id: layoutcommit, -label: LAYOUTCOMMIT}
    50: {id: layoutget, -label: LAYOUTGET}
    51: {id: layoutreturn, -label: LAYOUTRETURN}
    52: {id: secinfo_no_name, -label: SECINFO_NO_NAME}
    53: {id: sequence, -label: SEQUENCE}
    54: {id: set_ssv, -label: SET_SSV}
    55: {id: test_stateid, -label: TEST_STATEID}
    56: {id: want_delegation, -label: WANT_DELEGATION}
    57: {id: destroy_clientid, -label: DESTROY_CLIENTID}
    58: {id: reclaim_complete, -label: RECLAIM_COMPLETE}
    59: {id: allocate, -label: ALLOCATE}
    60: {id: copy, -label: COPY}
    61: {id: copy_notify, -label: COPY_NOTIFY}
    62: {id: deallocate, -label: DEALLOCATE}
    63: {id: io_advise, -label: IO_ADVISE}
    64: {id: layouterror, -label: LAYOUTERROR}
    65: {id: layoutstats, -label: LAYOUTSTATS}
    66: {id: offload_cancel, -label: OFFLOAD_CANCEL}
    67: {id: offload_status, -label: OFFLOAD_STATUS}
    68: {id: read_plus, -label: READ_PLUS}
    69: {id: seek, -label: SEEK}
    70: {id: write_same, -label: WRITE_SAME}
    71: {id: clone, -label: CLONE}
    72: {id: getxattr, -label: GETXATTR}
    73: {id: setxattr, -label: SETXATTR}
    74: {id: listxattrs, -label: LISTXATTRS}
    75: {id: removexattr, -label: REMOVEXATTR}
    10044: {id: illegal, -label: ILLEGAL}
  nfs4_callback:
    3: {id: cb_getattr, -label: CB_GETATTR}
    4: {id: cb_recall, -label: CB_RECALL}
    5: {id: cb_layoutrecall, -label: CB_LAYOUTRECALL}
    6: {id: cb_notify, -label: CB_NOTIFY}
    7: {id: cb_push_deleg, -label: CB_PUSH_DELEG}
    8: {id: cb_recall_any, -label: CB_RECALL_ANY}
    9: {id: cb_recallable_obj_avail, -label: CB_RECALLABLE_OBJ_AVAIL}
    10: {id: cb_recall_slot, -label: CB_RECALL_SLOT}
    11: {id: cb_sequence, -label: CB_SEQUENCE}
    12: {id: cb_wants_cancelled, -label: CB_WANTS_CANCELLED}
    13: {id: cb_notify_lock, -label: CB_NOTIFY_LOCK}
    14: {id: cb_notify_deviceid, -label: CB_NOTIFY_DEVICEID}
    15: {id: cb_offload, -label: CB_OFFLOAD}
  nfs4_status:
    0: {id: nfs4_ok, -label: NFS4_OK}
    1: {id: nfs4err_perm, -label: NFS4ERR_PERM}
    2: {id: nfs4err_noent, -label: NFS4ERR_NOENT}
    5: {id: nfs4err_io, -label: NFS4ERR_IO}
    6: {id: nfs4err_nxio, -label: NFS4ERR_NXIO}
    13: {id: nfs4err_access, -label: NFS4ERR_ACCESS}
    17: {id: nfs4err_exist, -label: NFS4ERR_EXIST}
    18: {id: nfs4err_xdev, -label: NFS4ERR_XDEV}
    20: {id: nfs4err_notdir, -label: NFS4ERR_NOTDIR}
    21: {id: nfs4err_isdir, -label: NFS4ERR_ISDIR}
    22: {id: nfs4err_inval, -label: NFS4ERR_INVAL}
    27: {id: nfs4err_fbig, -label: NFS4ERR_FBIG}
    28: {id: nfs4err_nospc, -label: NFS4ERR_NOSPC}
    30: {id: nfs4err_rofs, -label: NFS4ERR_ROFS}
    31: {id: nfs4err_mlink, -label: NFS4ERR_MLINK}
    63: {id: nfs4err_nametoolong, -label: NFS4ERR_NAMETOOLONG}
    66: {id: nfs4err_notempty, -label: NFS4ERR_NOTEMPTY}
    69: {id: nfs4err_dquot, -label: NFS4ERR_DQUOT}
    70: {id: nfs4err_stale, -label: NFS4ERR_STALE}
    10001: {id: nfs4err_badhandle, -label: NFS4ERR_BADHANDLE}
    10003: {id: nfs4err_bad_cookie, -label: NFS4ERR_BAD_COOKIE}
    10004: {id: nfs4err_notsupp, -label: NFS4ERR_NOTSUPP}
    10005: {id: nfs4err_toosmall, -label: NFS4ERR_TOOSMALL}
    10006: {id: nfs4err_serverfault, -label: NFS4ERR_SERVERFAULT}
    10007: {id: nfs4err_badtype, -label: NFS4ERR_BADTYPE}
    10008: {id: nfs4err_delay, -label: NFS4ERR_DELAY}
    10009: {id: nfs4err_same, -label: NFS4ERR_SAME}
    10010: {id: nfs4err_denied, -label: NFS4ERR_DENIED}
    10011: {id: nfs4err_expired, -label: NFS4ERR_EXPIRED}
    10012: {id: nfs4err_locked, -label: NFS4ERR_LOCKED}
    10013: {id: nfs4err_grace, -label: NFS4ERR_GRACE}
    10014: {id: nfs4err_fhexpired, -label: NFS4ERR_FHEXPIRED}
    10015: {id: nfs4err_share_denied, -label: NFS4ERR_SHARE_DENIED}
    10016: {id: nfs4err_wrongsec, -label: NFS4ERR_WRONGSEC}
    10017: {id: nfs4err_clid_inuse, -label: NFS4ERR_CLID_INUSE}
    10018: {id: nfs4err_resource, -label: NFS4ERR_RESOURCE}
    10019: {id: nfs4err_moved, -label: NFS4ERR_MOVED}
    10020: {id: nfs4err_nofilehandle, -label: NFS4ERR_NOFILEHANDLE}
    10021: {id: nfs4err_minor_vers_mismatch, -label: NFS4ERR_MINOR_VERS_MISMATCH}
    10022: {id: nfs4err_stale_clientid, -label: NFS4ERR_STALE_CLIENTID}
    10023: {id: nfs4err_stale_stateid, -label: NFS4ERR_STALE_STATEID}
    10024: {id: nfs4err_old_stateid, -label: NFS4ERR_OLD_STATEID}
    10025: {id: nfs4err_bad_stateid, -label: NFS4ERR_BAD_STATEID}
    10026: {id: nfs4err_bad_seqid, -label: NFS4ERR_BAD_SEQID}
    10027: {id: nfs4err_not_same, -label: NFS4ERR_NOT_SAME}
    10028: {id: nfs4err_lock_range, -label: NFS4ERR_LOCK_RANGE}
    10029: {id: nfs4err_symlink, -label: NFS4ERR_SYMLINK}
    10030: {id: nfs4err_restorefh, -label: NFS4ERR_RESTOREFH}
    10031: {id: nfs4err_lease_moved, -label: NFS4ERR_LEASE_MOVED}
    10032: {id: nfs4err_attrnotsupp, -label: NFS4ERR_ATTRNOTSUPP}
    10033: {id: nfs4err_no_grace, -label: NFS4ERR_NO_GRACE}
    10034: {id: nfs4err_reclaim_bad, -label: NFS4ERR_RECLAIM_BAD}
    10035: {id: nfs4err_reclaim_conflict, -label: NFS4ERR_RECLAIM_CONFLICT}
    10036: {id: nfs4err_badxdr, -label: NFS4ERR_BADXDR}
    10037: {id: nfs4err_locks_held, -label: NFS4ERR_LOCKS_HELD}
    10038: {id: nfs4err_openmode, -label: NFS4ERR_OPENMODE}
    10039: {id: nfs4err_badowner, -label: NFS4ERR_BADOWNER}
    10040: {id: nfs4err_badchar, -label: NFS4ERR_BADCHAR}
    10041: {id: nfs4err_badname, -label: NFS4ERR_BADNAME}
    10042: {id: nfs4err_bad_range, -label: NFS4ERR_BAD_RANGE}
    10043: {id: nfs4err_lock_notsupp, -label: NFS4ERR_LOCK_NOTSUPP}
    10044: {id: nfs4err_op_illegal, -label: NFS4ERR_OP_ILLEGAL}
    10045: {id: nfs4err_deadlock, -label: NFS4ERR_DEADLOCK}
    10046: {id: nfs4err_file_open, -label: NFS4ERR_FILE_OPEN}
    10047: {id: nfs4err_admin_revoked, -label: NFS4ERR_ADMIN_REVOKED}
    10048: {id: nfs4err_cb_path_down, -label: NFS4ERR_CB_PATH_DOWN}
    10049: {id: nfs4err_badiomode, -label: NFS4ERR_BADIOMODE}
    10050: {id: nfs4err_badlayout, -label: NFS4ERR_BADLAYOUT}
    10051: {id: nfs4err_bad_session_digest, -label: NFS4ERR_BAD_SESSION_DIGEST}
    10052: {id: nfs4err_badsession, -label: NFS4ERR_BADSESSION}
    10053: {id: nfs4err_badslot, -label: NFS4ERR_BADSLOT}
    10054: {id: nfs4err_complete_already, -label: NFS4ERR_COMPLETE_ALREADY}
    10055: {id: nfs4err_conn_not_bound_to_session, -label: NFS4ERR_CONN_NOT_BOUND_TO_SESSION}
    10056: {id: nfs4err_deleg_already_wanted, -label: NFS4ERR_DELEG_ALREADY_WANTED}
    10057: {id: nfs4err_back_chan_busy, -label: NFS4ERR_BACK_CHAN_BUSY}
    10058: {id: nfs4err_layouttrylater, -label: NFS4ERR_LAYOUTTRYLATER}
    10059: {id: nfs4err_layoutunavailable, -label: NFS4ERR_LAYOUTUNAVAILABLE}
    10060: {id: nfs4err_nomatching_layout, -label: NFS4ERR_NOMATCHING_LAYOUT}
    10061: {id: nfs4err_recallconflict, -label: NFS4ERR_RECALLCONFLICT}
    10062: {id: nfs4err_unknown_layouttype, -label: NFS4ERR_UNKNOWN_LAYOUTTYPE}
    10063: {id: nfs4err_seq_misordered, -label: NFS4ERR_SEQ_MISORDERED}
    10064: {id: nfs4err_sequence_pos, -label: NFS4ERR_SEQUENCE_POS}
    10065: {id: nfs4err_req_too_big, -label: NFS4ERR_REQ_TOO_BIG}
    10066: {id: nfs4err_rep_too_big, -label: NFS4ERR_REP_TOO_BIG}
    10067: {id: nfs4err_rep_too_big_to_cache, -label: NFS4ERR_REP_TOO_BIG_TO_CACHE}
    10068: {id: nfs4err_retry_uncached_rep, -label: NFS4ERR_RETRY_UNCACHED_REP}
    10069: {id: nfs4err_unsafe_compound, -label: NFS4ERR_UNSAFE_COMPOUND}
    10070: {id: nfs4err_too_many_ops, -label: NFS4ERR_TOO_MANY_OPS}
    10071: {id: nfs4err_op_not_in_session, -label: NFS4ERR_OP_NOT_IN_SESSION}
    10072: {id: nfs4err_hash_alg_unsupp, -label: NFS4ERR_HASH_ALG_UNSUPP}
    10074: {id: nfs4err_clientid_busy, -label: NFS4ERR_CLIENTID_BUSY}
    10075: {id: nfs4err_pnfs_io_hole, -label: NFS4ERR_PNFS_IO_HOLE}
    10076: {id: nfs4err_seq_false_retry, -label: NFS4ERR_SEQ_FALSE_RETRY}
    10077: {id: nfs4err_bad_high_slot, -label: NFS4ERR_BAD_HIGH_SLOT}
    10078: {id: nfs4err_deadsession, -label: NFS4ERR_DEADSESSION}
    10079: {id: nfs4err_encr_alg_unsupp, -label: NFS4ERR_ENCR_ALG_UNSUPP}
    10080: {id: nfs4err_pnfs_no_layout, -label: NFS4ERR_PNFS_NO_LAYOUT}
    10081: {id: nfs4err_not_only_op, -label: NFS4ERR_NOT_ONLY_OP}
    10082: {id: nfs4err_wrong_cred, -label: NFS4ERR_WRONG_CRED}
    10083: {id: nfs4err_wrong_type, -label: NFS4ERR_WRONG_TYPE}
    10084: {id: nfs4err_dirdeleg_unavail, -label: NFS4ERR_DIRDELEG_UNAVAIL}
    10085: {id: nfs4err_reject_deleg, -label: NFS4ERR_REJECT_DELEG}
    10086: {id: nfs4err_returnconflict, -label: NFS4ERR_RETURNCONFLICT}
    10087: {id: nfs4err_deleg_revoked, -label: NFS4ERR_DELEG_REVOKED}
    10088: {id: nfs4err_partner_notsupp, -label: NFS4ERR_PARTNER_NOTSUPP}
    10089: {id: nfs4err_partner_no_auth, -label: NFS4ERR_PARTNER_NO_AUTH}
    10090: {id: nfs4err_union_notsupp, -label: NFS4ERR_UNION_NOTSUPP}
    10091: {id: nfs4err_offload_denied, -label: NFS4ERR_OFFLOAD_DENIED}
    10092: {id: nfs4err_wrong_lfs, -label: NFS4ERR_WRONG_LFS}
    10093: {id: nfs4err_badlabel, -label: NFS4ERR_BADLABEL}
    10094: {id: nfs4err_offload_no_reqs, -label: NFS4ERR_OFFLOAD_NO_REQS}
    10095: {id: nfs4err_noxattr, -label: NFS4ERR_NOXATTR}
    10096: {id: nfs4err_xattr2big, -label: NFS4ERR_XATTR2BIG}
  nfs4_sequence_flag:
    0x0001: {id: cb_path_down, -label: SEQ4_STATUS_CB_PATH_DOWN}
    0x0002: {id: cb_gss_contexts_expiring, -label: SEQ4_STATUS_CB_GSS_CONTEXTS_EXPIRING}
    0x0004: {id: cb_gss_contexts_expired, -label: SEQ4_STATUS_CB_GSS_CONTEXTS_EXPIRED}
    0x0008: {id: expired_all_state_revoked, -label: SEQ4_STATUS_EXPIRED_ALL_STATE_REVOKED}
    0x0010: {id: expired_some_state_revoked, -label: SEQ4_STATUS_EXPIRED_SOME_STATE_REVOKED}
    0x0020: {id: admin_state_revoked, -label: SEQ4_STATUS_ADMIN_STATE_REVOKED}
    0x0040: {id: recallable_state_revoked, -label: SEQ4_STATUS_RECALLABLE_STATE_REVOKED}
    0x0080: {id: lease_moved, -label: SEQ4_STATUS_LEASE_MOVED}
    0x0100: {id: restart_reclaim_needed, -label: SEQ4_STATUS_RESTART_RECLAIM_NEEDED}
    0x0200: {id: cb_path_down_session, -label: SEQ4_STATUS_CB_PATH_DOWN_SESSION}
    0x0400: {id: backchannel_fault, -label: SEQ4_STATUS_BACKCHANNEL_FAULT}
    0x0800: {id: devid_changed, -label: SEQ4_STATUS_DEVID_CHANGED}
    0x1000: {id: devid_deleted, -label: SEQ4_STATUS_DEVID_DELETED}
  nfs4_claim_type:
    0: {id: by_name, -label: CLAIM_NULL}
    1: {id: previous, -label: CLAIM_PREVIOUS}
    2: {id: delegation, -label: CLAIM_DELEGATE_CUR}
    3: {id: previous_delegation, -label: CLAIM_DELEGATE_PREV}
    4: {id: by_handle, -label: CLAIM_FH}
    5: {id: delegation_by_handle, -label: CLAIM_DELEG_CUR_FH}
    6: {id: previous_delegation_by_handle, -label: CLAIM_DELEG_PREV_FH}
  nfs4_create_mode:
    0: {id: unchecked, -label: UNCHECKED4}
    1: {id: guarded, -label: GUARDED4}
    2: {id: exclusive, -label: EXCLUSIVE4}
    3: {id: exclusive_with_attributes, -label: EXCLUSIVE4_1}
  nfs4_file_type:
    1: {id: regular, -label: NF4REG}
    2: {id: directory, -label: NF4DIR}
    3: {id: block_device, -label: NF4BLK}
    4: {id: character_device, -label: NF4CHR}
    5: {id: link, -label: NF4LNK}
    6: {id: socket, -label: NF4SOCK}
    7: {id: fifo, -label: NF4FIFO}
  nfs4_delegation:
    0: {id: none, -label: OPEN_DELEGATE_NONE}
    1: {id: read, -label: OPEN_DELEGATE_READ}
    2: {id: write, -label: OPEN_DELEGATE_WRITE}
    3: {id: none_with_reason, -label: OPEN_DELEGATE_NONE_EXT}
  nfs4_no_delegation:
    0: {id: not_wanted, -label: WND4_NOT_WANTED}
    1: {id: contention, -label: WND4_CONTENTION}
    2: {id: resource, -label: WND4_RESOURCE}
