/** Why traffic that could use RDMA runs on plain TCP. */
package org.rdmascope.diagnosis.fallback;
