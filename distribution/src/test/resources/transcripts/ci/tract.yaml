name: prices
source: {metamodel: Shop.emf}
target: {metamodel: Shop.emf}
transformation: {atl: Prices.atl}
scope: {total: 1, values: {Item.count: 0..3}}
search: 0
