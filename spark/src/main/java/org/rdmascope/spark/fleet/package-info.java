/** The ready job: the causes and the slowest flows in the captures of many hosts. Its queries are resources beside it. */
package org.rdmascope.spark.fleet;
