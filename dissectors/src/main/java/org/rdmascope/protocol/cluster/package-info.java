/** The private data of Lustre and RDS. */
package org.rdmascope.protocol.cluster;
