/** The SCSI RDMA Protocol. */
package org.rdmascope.protocol.srp;
