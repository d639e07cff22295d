meta:
  id: ipoib
  title: IP over InfiniBand
  license: Apache-2.0
  endian: be
-protocols:
  ipoib: IP over InfiniBand
-short-names: {ipoib: IPoIB}
-protocol: ipoib
types:
  ipoib_encapsulation:
    -prefix: ipoib.
    -label: IP over InfiniBand
    doc-ref: RFC 4391 section 6; RFC 4755 section 4
    seq:
      - {id: ether_type, type: u2, -field: [type, /infiniband.rwh.etype], -label: Type, -show: hex, -names: ether_type}
      - {id: reserved, type: u2, -field: reserved, -show: hex}
  ipoib_sent:
    -prefix: ipoib.
    -label: Destination address
    doc: What Linux puts before a packet that it sends, in link type 242.
    seq:
      - {id: reserved, size: 21}
      - {id: destination_qp, type: b24, -field: daddr.qpn, -show: hex, -label: Destination QP}
      - {id: destination, size: 16, -field: dgid, -show: ipv6, -label: Destination GID}
  ipoib_received:
    -prefix: ipoib.
    -label: Global Route Header
    doc: What Linux leaves before a packet that it received, in link type 242.
    seq:
      - {id: version, type: b4, -field: grh.ipver}
      - {id: traffic_class, type: b8, -field: grh.tclass}
      - {id: flow_label, type: b20, -field: grh.flowlabel}
      - {id: reserved, type: u1}
      - {id: source_qp, type: b24, -field: grh.sqpn, -show: hex, -label: Source QP}
      - {id: source, size: 16, -field: grh.sgid, -show: ipv6, -label: Source GID}
      - {id: destination, size: 16, -field: dgid, -show: ipv6}
