// Small schemas, each in the manner of a family of servers.
export const LISTS = `
  scalar Money scalar Upload scalar DateTime
  enum Stocking { TRACKED UNTRACKED }
  type Category { id: ID! name: String! items: ItemList! }
  type Level { place: String! count: Int! }
  type Item {
    id: ID! name: String! sku: String! priceWithTax: Money! price: Money! version: Int! description: String
    stock: Int! @deprecated(reason: "Use levels") stocking: Stocking! levels: [Level!]! apiKey: String
    thumbnail(width: Int!): String category: Category tags: [Category!]! parent: Item updatedAt: DateTime!
  }
  type ItemList { items: [Item!]! totalItems: Int! }
  type CategoryList { items: [Category!]! totalItems: Int! }
  input Operators { eq: String contains: String }
  input Filter { name: Operators sku: Operators _and: [Filter!] }
  input Options { skip: Int take: Int filter: Filter sort: Filter }
  input LevelInput { place: String! count: Int! }
  input ItemInput {
    id: ID! sku: String! version: Int price: Money stocking: Stocking categoryId: ID tagIds: [ID!]
    levels: [LevelInput!] notify: Boolean apiKey: String photo: Upload
  }
  input CategoryInput { id: ID! name: String }
  input Credentials { username: String! password: String! }
  type TakenError { errorCode: String! message: String! }
  type NotFound { message: String }
  union ItemResult = Item | TakenError | NotFound
  type Query {
    "Lists items. Newest first."
    items(options: Options): ItemList!
    item(id: ID!): ItemResult
    categories(options: Options! ): CategoryList!
    recent(take: Int): ItemList!
    accessToken: String
  }
  type Mutation {
    updateItem(input: ItemInput!): ItemResult!
    updateItems(input: [ItemInput!]!): [Item!]!
    updateCategories(input: [CategoryInput!]!): [Category!]!
    updateItemPhoto(id: ID!, name: String): Category
    deleteItem(id: ID!): Boolean!
    login(input: Credentials!): Boolean
    attach(file: Upload!): Boolean
  }`;

export const RELAY = `
  interface Node { id: ID! }
  type PageInfo { hasNextPage: Boolean! hasPreviousPage: Boolean! startCursor: String endCursor: String }
  type User implements Node { id: ID! login: String! }
  type Issue implements Node { id: ID! title: String! body: String assignee: User watchers(first: Int): UserConnection! }
  type IssueEdge { cursor: String! node: Issue }
  type IssueConnection { edges: [IssueEdge] pageInfo: PageInfo! totalCount: Int! }
  type UserEdge { node: User }
  type UserConnection { edges: [UserEdge] nodes: [User] pageInfo: PageInfo! }
  input UpdateIssueInput { clientMutationId: String issueId: ID! title: String assigneeId: ID }
  type UpdateIssuePayload { clientMutationId: String issue: Issue }
  union Found = Issue | User
  type Query {
    node(id: ID!): Node relay: Query! search(query: String!): [Found!]!
    issues(first: Int, after: String, last: Int, before: String): IssueConnection!
    users(first: Int!, after: String): UserConnection!
  }
  type Mutation { updateIssue(input: UpdateIssueInput!): UpdateIssuePayload }`;

export const HASURA = `
  type users { id: Int! name: String! age: Int }
  input Int_comparison_exp { _eq: Int _gt: Int }
  input users_bool_exp { id: Int_comparison_exp age: Int_comparison_exp _not: users_bool_exp }
  input users_set_input { id: Int name: String age: Int }
  input users_inc_input { age: Int }
  input users_pk_columns_input { id: Int! }
  type users_mutation_response { affected_rows: Int! returning: [users!]! }
  type Query { users(limit: Int, offset: Int, where: users_bool_exp): [users!]! users_by_pk(id: Int!): users }
  type Mutation {
    update_users_by_pk(_inc: users_inc_input, _set: users_set_input, pk_columns: users_pk_columns_input!): users
    update_users(_set: users_set_input, where: users_bool_exp!): users_mutation_response
    delete_users(where: users_bool_exp!): users_mutation_response
  }`;

export const PRISMA = `
  type Post { id: Int! slug: String! title: String! }
  input PostWhereUniqueInput { id: Int slug: String }
  input StringFieldUpdateOperationsInput { set: String }
  input PostUpdateInput { slug: StringFieldUpdateOperationsInput title: StringFieldUpdateOperationsInput }
  type Query { posts(skip: Int, take: Int, cursor: PostWhereUniqueInput): [Post!]! post(where: PostWhereUniqueInput!): Post }
  type Mutation { updateOnePost(data: PostUpdateInput!, where: PostWhereUniqueInput!): Post }`;

export const SHOPIFY = `
  type Seo { title: String description: String }
  type Product { id: ID! title: String! tags: [String!]! seo: Seo! }
  type UserError { field: [String!] message: String! }
  input SeoInput { title: String description: String }
  input ProductInput { id: ID title: String tags: [String!] seo: SeoInput }
  type ProductUpdatePayload { product: Product userErrors: [UserError!]! }
  type Paginator { total: Int! hasMorePages: Boolean! }
  type ProductPage { data: [Product!]! paginatorInfo: Paginator! }
  type Query { product(id: ID!): Product products(first: Int!, page: Int): ProductPage! }
  type Mutation { productUpdate(input: ProductInput!): ProductUpdatePayload }`;
