/** The SCSI commands that iSER and SRP share. */
package org.rdmascope.protocol.scsi;
