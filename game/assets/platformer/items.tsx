<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="items" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="items.png" width="128" height="48"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="120"/>
   <frame tileid="1" duration="120"/>
   <frame tileid="2" duration="120"/>
   <frame tileid="3" duration="120"/>
  </animation>
 </tile>
 <tile id="4" type="heart">
  <animation>
   <frame tileid="4" duration="120"/>
   <frame tileid="5" duration="120"/>
   <frame tileid="6" duration="120"/>
   <frame tileid="7" duration="120"/>
  </animation>
 </tile>
 <tile id="8" type="spikes"/>
 <tile id="9" type="spring"/>
 <tile id="10" type="beacon"/>
 <tile id="11" type="lit_beacon">
  <animation>
   <frame tileid="11" duration="120"/>
   <frame tileid="12" duration="120"/>
   <frame tileid="13" duration="120"/>
   <frame tileid="14" duration="120"/>
  </animation>
 </tile>
 <tile id="16">
  <properties>
   <property name="platform" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="platform" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="platform" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
