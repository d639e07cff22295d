meta:
  id: smb
  title: SMB Direct, and SMB2 as far as needed to name a request and its file, and find its buffers
  license: Apache-2.0
  endian: le
doc-ref:
  - MS-SMBD sections 2.2 and 6.1
  - MS-SMB2 section 2.2
-protocols:
  smb_direct: SMB Direct
  smb2: SMB2
-short-names: {smb_direct: SMBDirect}
-protocol: smb2
-fields:
  - {name: smb2.response_to, -show: frame, -label: Request in}
  - {name: smb2.response_in, -show: frame, -label: Response in}
  - {name: smb2.time, -show: duration, -label: Time from the request}
  - {name: smb2.nt_status, bits: 32, -show: hex, -label: Status, -names: nt_status, -summary: '{}'}
  - {name: smb2.filename, -show: text, -label: File name, -summary: '{}'}
  - {name: smb2.tree, -show: text, -label: Share, -summary: '{}'}
types:
  smb_direct_depths:
    meta: {endian: {switch-on: is_le, cases: {'true': le, 'false': be}}}
    params: [{id: is_le, type: bool}]
    -protocol: smb_direct
    -prefix: smb_direct.cm.
    -label: SMB Direct private data
    seq:
      - {id: ird, type: u4, -label: IRD}
      - {id: ord, type: u4, -label: ORD}
  smb_direct_request:
    -protocol: smb_direct
    -prefix: smb_direct.
    -label: Negotiate request
    -self: {name: smb_direct.negotiate_request}
    -summary: 'SMB Direct negotiate request'
    seq:
      - {id: min_version, type: u2, -field: version.min, -show: hex}
      - {id: max_version, type: u2, -field: version.max, -show: hex}
      - {id: reserved, type: u2}
      - {id: credits_requested, type: u2, -field: credits.requested}
      - {id: preferred_send_size, type: u4}
      - {id: max_receive_size, type: u4}
      - {id: max_fragmented_size, type: u4}
  smb_direct_response:
    -protocol: smb_direct
    -prefix: smb_direct.
    -label: Negotiate response
    -self: {name: smb_direct.negotiate_response}
    -summary: 'SMB Direct negotiate response credits={credits.granted}{status? refused}'
    seq:
      - {id: min_version, type: u2, -field: version.min, -show: hex}
      - {id: max_version, type: u2, -field: version.max, -show: hex}
      - {id: version, type: u2, -field: version.negotiated, -show: hex}
      - {id: reserved, type: u2}
      - {id: credits_requested, type: u2, -field: credits.requested}
      - {id: credits_granted, type: u2, -field: credits.granted}
      - {id: status, type: u4, -show: hex, -names: nt_status}
      - {id: max_read_write_size, type: u4}
      - {id: preferred_send_size, type: u4}
      - {id: max_receive_size, type: u4}
      - {id: max_fragmented_size, type: u4}
  smb_direct_data:
    -protocol: smb_direct
    -prefix: smb_direct.
    -label: Data message
    -self: {name: smb_direct.data_message}
    -summary: 'credits={credits.granted}{remaining_length? fragment}'
    seq:
      - {id: credits_requested, type: u2, -field: credits.requested}
      - {id: credits_granted, type: u2, -field: credits.granted}
      - {id: flags, type: u2, -show: hex}
      - {id: reserved, type: u2}
      - {id: len_remaining, type: u4, -field: remaining_length, -label: Remaining length}
      - {id: ofs_data, type: u4, -field: data_offset, -label: Data offset}
      - {id: len_data, type: u4, -field: data_length, -label: Data length}
    instances:
      response_requested: {pos: 4, type: u1, -mask: 0x01, -field: flags.response_requested, -show: flag}
  smb_magic:
    seq:
      - {id: magic, type: u4be}
  smb2_header:
    -prefix: smb2.
    -label: SMB2
    -summary: '{cmd} {flags.response=0?request}{flags.response?response} id={msg_id}'
    seq:
      - {id: magic, type: u4be, -field: protocol_id, -show: hex}
      - {id: len_header, type: u2, -field: header_len, -label: Header length}
      - {id: credit_charge, type: u2, -field: credit.charge}
      - {id: status, type: u4, -field: [], doc: Only a response has one.}
      - {id: command, type: u2, -field: cmd, -names: smb2_command}
      - {id: credits, type: u2, -label: Credits requested or granted}
      - {id: flags, type: u4, -show: hex}
      - {id: ofs_next, type: u4, -field: chain_offset, -show: hex, -label: Offset of the next command}
      - {id: message_id, type: u8, -field: msg_id}
    instances:
      response: {pos: 16, type: u1, -mask: 0x01, -field: flags.response, -show: flag}
      asynchronous: {pos: 16, type: u1, -mask: 0x02, -field: flags.async, -show: flag}
      chained: {pos: 16, type: u1, -mask: 0x04, -field: flags.chained, -show: flag}
      has_signature: {pos: 16, type: u1, -mask: 0x08, -field: flags.signature, -show: flag, -label: Signed}
  smb2_sync_ids:
    -prefix: smb2.
    -label: Tree and session
    seq:
      - {id: process, type: u4, -field: pid, -show: hex}
      - {id: tree, type: u4, -field: tid, -show: hex}
      - {id: session, type: u8, -field: sesid, -show: hex}
      - {id: signature, size: 16}
  smb2_async_ids:
    -prefix: smb2.
    -label: Operation and session
    seq:
      - {id: operation, type: u8, -field: aid, -show: hex}
      - {id: session, type: u8, -field: sesid, -show: hex}
      - {id: signature, size: 16}
  smb2_encrypted:
    -prefix: smb2.header.transform.
    -label: Encrypted SMB3
    -summary: 'Encrypted SMB3'
    seq:
      - {id: magic, type: u4be, -field: /smb2.protocol_id, -show: hex}
      - {id: signature, size: 16}
      - {id: nonce, size: 16}
      - {id: len_message, type: u4, -field: msg_size, -label: Message size}
      - {id: reserved, type: u2}
      - {id: flags, type: u2, -show: hex}
      - {id: session, type: u8, -field: /smb2.sesid, -show: hex}
  smb2_negotiated:
    -prefix: smb2.
    -label: Negotiate response
    seq:
      - {id: reserved1, type: u2}
      - {id: security_mode, type: u2, -field: []}
      - {id: dialect, type: u2, -show: hex, -names: smb2_dialect}
      - {id: reserved2, type: u2}
      - {id: server, size: 16, -field: []}
      - {id: capabilities, type: u4, -field: []}
      - {id: max_transaction, type: u4, -field: max_trans_size}
      - {id: max_read, type: u4, -field: max_read_size}
      - {id: max_write, type: u4, -field: max_write_size}
  smb2_read:
    -prefix: smb2.
    -label: Read request
    -summary: 'offset={file_offset} length={read_length}'
    seq:
      - {id: reserved, type: u4}
      - {id: length, type: u4, -field: read_length}
      - {id: offset, type: u8, -field: file_offset}
      - {id: file, type: smb2_file}
      - {id: minimum, type: u4, -field: min_count}
      - {id: channel, type: u4, -show: hex, -names: smb2_channel}
      - {id: len_remaining, type: u4, -field: remaining_bytes, -label: Remaining bytes}
      - {id: ofs_descriptors, type: u2, -field: channel_info_offset, -label: Descriptors' offset}
      - {id: len_descriptors, type: u2, -field: channel_info_length, -label: Descriptors' length}
  smb2_read_result:
    -prefix: smb2.
    -label: Read response
    seq:
      - {id: reserved1, type: u2}
      - {id: ofs_data, type: u1, -field: data_offset, -show: hex, -label: Data offset}
      - {id: reserved2, type: u1}
      - {id: len_inline, type: u4, -field: read_inline, -label: Bytes in the response}
      - {id: len_remaining, type: u4, -field: read_remaining, -label: Bytes sent by RDMA}
  smb2_write:
    -prefix: smb2.
    -label: Write request
    -summary: 'offset={file_offset}'
    seq:
      - {id: reserved, type: u2}
      - {id: ofs_data, type: u2, -field: data_offset, -show: hex, -label: Data offset}
      - {id: length, type: u4, -field: write_length}
      - {id: offset, type: u8, -field: file_offset}
      - {id: file, type: smb2_file}
      - {id: channel, type: u4, -show: hex}
      - {id: len_remaining, type: u4, -field: remaining_bytes}
      - {id: ofs_descriptors, type: u2, -field: channel_info_offset}
      - {id: len_descriptors, type: u2, -field: channel_info_length}
  smb2_rdma_transform:
    -prefix: smb2.rdma_transform.
    -label: RDMA transform
    seq:
      - {id: ofs_descriptors, type: u2, -field: offset, -label: Descriptors' offset}
      - {id: len_descriptors, type: u2, -field: length, -label: Descriptors' length}
      - {id: channel, type: u4, -show: hex, -names: smb2_channel}
  smb2_buffer:
    -prefix: smb2.buffer_descriptor.
    -label: Buffer descriptor
    seq:
      - {id: address, type: u8, -field: offset}
      - {id: key, type: u4, -field: token, -show: hex}
      - {id: length, type: u4}
  smb2_file:
    -label: File id
    seq:
      - {id: persistent_id, type: u8}
      - {id: volatile_id, type: u8}
  smb2_negotiate:
    -label: Negotiate request
    seq:
      - {id: reserved1, type: u2}
      - {id: num_dialects, type: u2}
      - {id: reserved2, type: u4}
      - {id: capabilities, type: u4}
      - {id: client, size: 16}
  smb2_tree_connect:
    -label: Tree connect request
    seq:
      - {id: reserved, type: u4}
      - {id: ofs_path, type: u2}
      - {id: len_path, type: u2}
  smb2_tree_connected:
    -prefix: smb2.
    -label: Tree connect response
    seq:
      - {id: reserved, type: u2}
      - {id: share_type, type: u1, -show: hex, -names: smb2_share_type}
  smb2_create:
    -prefix: smb2.create.
    -label: Create request
    seq:
      - {id: reserved1, size: 36}
      - {id: disposition, type: u4}
      - {id: reserved2, type: u4}
      - {id: ofs_name, type: u2, -field: []}
      - {id: len_name, type: u2, -field: []}
  smb2_created:
    -prefix: smb2.create.
    -label: Create response
    seq:
      - {id: reserved1, type: u4}
      - {id: action, type: u4}
      - {id: reserved2, size: 56}
      - {id: file, type: smb2_file}
  smb2_on_file:
    -label: Request on a file
    doc: The start of CLOSE, FLUSH, LOCK, IOCTL, QUERY_DIRECTORY and CHANGE_NOTIFY.
    seq:
      - {id: reserved, type: u8}
      - {id: file, type: smb2_file}
  smb2_set_info:
    -label: Set info request
    seq:
      - {id: reserved, size: 16}
      - {id: file, type: smb2_file}
  smb2_query_info:
    -label: Query info request
    seq:
      - {id: reserved, size: 24}
      - {id: file, type: smb2_file}
enums:
  smb2_command:
    0: {id: negotiate, -label: NEGOTIATE}
    1: {id: session_setup, -label: SESSION_SETUP}
    2: {id: logoff, -label: LOGOFF}
    3: {id: tree_connect, -label: TREE_CONNECT}
    4: {id: tree_disconnect, -label: TREE_DISCONNECT}
    5: {id: create, -label: CREATE}
    6: {id: close, -label: CLOSE}
    7: {id: flush, -label: FLUSH}
    8: {id: read, -label: READ}
    9: {id: write, -label: WRITE}
    10: {id: lock, -label: LOCK}
    11: {id: ioctl, -label: IOCTL}
    12: {id: cancel, -label: CANCEL}
    13: {id: echo, -label: ECHO}
    14: {id: query_directory, -label: QUERY_DIRECTORY}
    15: {id: change_notify, -label: CHANGE_NOTIFY}
    16: {id: query_info, -label: QUERY_INFO}
    17: {id: set_info, -label: SET_INFO}
    18: {id: oplock_break, -label: OPLOCK_BREAK}
    19: {id: server_to_client_notification, -label: SERVER_TO_CLIENT_NOTIFICATION}
  smb2_share_type:
    1: {id: disk, -label: disk}
    2: {id: pipe, -label: named pipe}
    3: {id: printer, -label: printer}
  smb2_dialect:
    0x0202: {id: smb_2_0_2, -label: SMB 2.0.2}
    0x0210: {id: smb_2_1, -label: SMB 2.1}
    0x02ff: {id: smb_2_or_later, -label: SMB 2 or later}
    0x0300: {id: smb_3_0, -label: SMB 3.0}
    0x0302: {id: smb_3_0_2, -label: SMB 3.0.2}
    0x0311: {id: smb_3_1_1, -label: SMB 3.1.1}
  smb2_channel:
    0: {id: none, -label: none}
    1: {id: rdma, -label: RDMA}
    2: {id: rdma_with_invalidation, -label: RDMA with invalidation}
    3: {id: rdma_transform, -label: RDMA transform}
  nt_status:
    0x00000000: {id: status_success, -label: STATUS_SUCCESS}
    0x00000103: {id: status_pending, -label: STATUS_PENDING}
    0x0000010b: {id: status_notify_cleanup, -label: STATUS_NOTIFY_CLEANUP}
    0x0000010c: {id: status_notify_enum_dir, -label: STATUS_NOTIFY_ENUM_DIR}
    0x80000005: {id: status_buffer_overflow, -label: STATUS_BUFFER_OVERFLOW}
    0x80000006: {id: status_no_more_files, -label: STATUS_NO_MORE_FILES}
    0x80000011: {id: status_device_busy, -label: STATUS_DEVICE_BUSY}
    0x8000002d: {id: status_stopped_on_symlink, -label: STATUS_STOPPED_ON_SYMLINK}
    0xc0000001: {id: status_unsuccessful, -label: STATUS_UNSUCCESSFUL}
    0xc0000002: {id: status_not_implemented, -label: STATUS_NOT_IMPLEMENTED}
    0xc0000003: {id: status_invalid_info_class, -label: STATUS_INVALID_INFO_CLASS}
    0xc0000004: {id: status_info_length_mismatch, -label: STATUS_INFO_LENGTH_MISMATCH}
    0xc0000006: {id: status_in_page_error, -label: STATUS_IN_PAGE_ERROR}
    0xc0000008: {id: status_invalid_handle, -label: STATUS_INVALID_HANDLE}
    0xc000000d: {id: status_invalid_parameter, -label: STATUS_INVALID_PARAMETER}
    0xc000000e: {id: status_no_such_device, -label: STATUS_NO_SUCH_DEVICE}
    0xc000000f: {id: status_no_such_file, -label: STATUS_NO_SUCH_FILE}
    0xc0000010: {id: status_invalid_device_request, -label: STATUS_INVALID_DEVICE_REQUEST}
    0xc0000011: {id: status_end_of_file, -label: STATUS_END_OF_FILE}
    0xc0000013: {id: status_no_media_in_device, -label: STATUS_NO_MEDIA_IN_DEVICE}
    0xc0000016: {id: status_more_processing_required, -label: STATUS_MORE_PROCESSING_REQUIRED}
    0xc0000017: {id: status_no_memory, -label: STATUS_NO_MEMORY}
    0xc0000022: {id: status_access_denied, -label: STATUS_ACCESS_DENIED}
    0xc0000023: {id: status_buffer_too_small, -label: STATUS_BUFFER_TOO_SMALL}
    0xc0000032: {id: status_disk_corrupt_error, -label: STATUS_DISK_CORRUPT_ERROR}
    0xc0000033: {id: status_object_name_invalid, -label: STATUS_OBJECT_NAME_INVALID}
    0xc0000034: {id: status_object_name_not_found, -label: STATUS_OBJECT_NAME_NOT_FOUND}
    0xc0000035: {id: status_object_name_collision, -label: STATUS_OBJECT_NAME_COLLISION}
    0xc000003a: {id: status_object_path_not_found, -label: STATUS_OBJECT_PATH_NOT_FOUND}
    0xc000003e: {id: status_data_error, -label: STATUS_DATA_ERROR}
    0xc000003f: {id: status_crc_error, -label: STATUS_CRC_ERROR}
    0xc0000043: {id: status_sharing_violation, -label: STATUS_SHARING_VIOLATION}
    0xc0000044: {id: status_quota_exceeded, -label: STATUS_QUOTA_EXCEEDED}
    0xc0000052: {id: status_no_eas_on_file, -label: STATUS_NO_EAS_ON_FILE}
    0xc0000054: {id: status_file_lock_conflict, -label: STATUS_FILE_LOCK_CONFLICT}
    0xc0000055: {id: status_lock_not_granted, -label: STATUS_LOCK_NOT_GRANTED}
    0xc0000056: {id: status_delete_pending, -label: STATUS_DELETE_PENDING}
    0xc0000061: {id: status_privilege_not_held, -label: STATUS_PRIVILEGE_NOT_HELD}
    0xc0000064: {id: status_no_such_user, -label: STATUS_NO_SUCH_USER}
    0xc000006a: {id: status_wrong_password, -label: STATUS_WRONG_PASSWORD}
    0xc000006d: {id: status_logon_failure, -label: STATUS_LOGON_FAILURE}
    0xc000006e: {id: status_account_restriction, -label: STATUS_ACCOUNT_RESTRICTION}
    0xc0000071: {id: status_password_expired, -label: STATUS_PASSWORD_EXPIRED}
    0xc0000072: {id: status_account_disabled, -label: STATUS_ACCOUNT_DISABLED}
    0xc000007e: {id: status_range_not_locked, -label: STATUS_RANGE_NOT_LOCKED}
    0xc000007f: {id: status_disk_full, -label: STATUS_DISK_FULL}
    0xc0000098: {id: status_file_invalid, -label: STATUS_FILE_INVALID}
    0xc000009a: {id: status_insufficient_resources, -label: STATUS_INSUFFICIENT_RESOURCES}
    0xc000009c: {id: status_device_data_error, -label: STATUS_DEVICE_DATA_ERROR}
    0xc000009d: {id: status_device_not_connected, -label: STATUS_DEVICE_NOT_CONNECTED}
    0xc00000a2: {id: status_media_write_protected, -label: STATUS_MEDIA_WRITE_PROTECTED}
    0xc00000a3: {id: status_device_not_ready, -label: STATUS_DEVICE_NOT_READY}
    0xc00000b5: {id: status_io_timeout, -label: STATUS_IO_TIMEOUT}
    0xc00000ba: {id: status_file_is_a_directory, -label: STATUS_FILE_IS_A_DIRECTORY}
    0xc00000bb: {id: status_not_supported, -label: STATUS_NOT_SUPPORTED}
    0xc00000bf: {id: status_network_busy, -label: STATUS_NETWORK_BUSY}
    0xc00000c3: {id: status_invalid_network_response, -label: STATUS_INVALID_NETWORK_RESPONSE}
    0xc00000c4: {id: status_unexpected_network_error, -label: STATUS_UNEXPECTED_NETWORK_ERROR}
    0xc00000c9: {id: status_network_name_deleted, -label: STATUS_NETWORK_NAME_DELETED}
    0xc00000ca: {id: status_network_access_denied, -label: STATUS_NETWORK_ACCESS_DENIED}
    0xc00000cc: {id: status_bad_network_name, -label: STATUS_BAD_NETWORK_NAME}
    0xc00000d0: {id: status_request_not_accepted, -label: STATUS_REQUEST_NOT_ACCEPTED}
    0xc00000e5: {id: status_internal_error, -label: STATUS_INTERNAL_ERROR}
    0xc00000e9: {id: status_unexpected_io_error, -label: STATUS_UNEXPECTED_IO_ERROR}
    0xc0000101: {id: status_directory_not_empty, -label: STATUS_DIRECTORY_NOT_EMPTY}
    0xc0000102: {id: status_file_corrupt_error, -label: STATUS_FILE_CORRUPT_ERROR}
    0xc0000103: {id: status_not_a_directory, -label: STATUS_NOT_A_DIRECTORY}
    0xc000011f: {id: status_too_many_opened_files, -label: STATUS_TOO_MANY_OPENED_FILES}
    0xc0000120: {id: status_cancelled, -label: STATUS_CANCELLED}
    0xc0000121: {id: status_cannot_delete, -label: STATUS_CANNOT_DELETE}
    0xc0000123: {id: status_file_deleted, -label: STATUS_FILE_DELETED}
    0xc0000128: {id: status_file_closed, -label: STATUS_FILE_CLOSED}
    0xc0000185: {id: status_io_device_error, -label: STATUS_IO_DEVICE_ERROR}
    0xc000019c: {id: status_fs_driver_required, -label: STATUS_FS_DRIVER_REQUIRED}
    0xc0000203: {id: status_user_session_deleted, -label: STATUS_USER_SESSION_DELETED}
    0xc0000205: {id: status_insuff_server_resources, -label: STATUS_INSUFF_SERVER_RESOURCES}
    0xc000020c: {id: status_connection_disconnected, -label: STATUS_CONNECTION_DISCONNECTED}
    0xc0000225: {id: status_not_found, -label: STATUS_NOT_FOUND}
    0xc000022d: {id: status_retry, -label: STATUS_RETRY}
    0xc0000234: {id: status_account_locked_out, -label: STATUS_ACCOUNT_LOCKED_OUT}
    0xc0000257: {id: status_path_not_covered, -label: STATUS_PATH_NOT_COVERED}
    0xc000026e: {id: status_volume_dismounted, -label: STATUS_VOLUME_DISMOUNTED}
    0xc0000275: {id: status_not_a_reparse_point, -label: STATUS_NOT_A_REPARSE_POINT}
    0xc000035c: {id: status_network_session_expired, -label: STATUS_NETWORK_SESSION_EXPIRED}
    0xc0000466: {id: status_server_unavailable, -label: STATUS_SERVER_UNAVAILABLE}
    0xc0000467: {id: status_file_not_available, -label: STATUS_FILE_NOT_AVAILABLE}
    0xc0000480: {id: status_share_unavailable, -label: STATUS_SHARE_UNAVAILABLE}
    0xc0000802: {id: status_disk_quota_exceeded, -label: STATUS_DISK_QUOTA_EXCEEDED}
    0xc0000904: {id: status_file_too_large, -label: STATUS_FILE_TOO_LARGE}
