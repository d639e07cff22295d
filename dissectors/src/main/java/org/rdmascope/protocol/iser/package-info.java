/** iSER, and the iSCSI that it carries. */
package org.rdmascope.protocol.iser;
