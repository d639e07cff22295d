/** NVMe over Fabrics. */
package org.rdmascope.protocol.nvme;
