name: shop
source: {metamodel: Shop.emf, invariants: shop.ocl}
target: {metamodel: Bill.emf}
transformation: {atl: Shop2Bill.atl}
