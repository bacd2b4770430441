/** The tract's OCL constraints: {@link org.tracts.oracle.contract.ContractOracle}. */
package org.tracts.oracle.contract;
