/** SMB Direct, and SMB2. */
package org.rdmascope.protocol.smb;
